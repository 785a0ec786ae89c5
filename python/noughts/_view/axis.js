// The rows, or the columns: a window onto them, and a cursor that stays inside it.

export class Axis {
  constructor(length, shown) {
    this.length = length;
    this.shown = shown;
    this.first = Math.floor((length - shown) / 2);
    this.cursor = this.first;
  }

  get last() {
    return this.first + this.shown - 1;
  }

  canPan(direction) {
    return direction < 0 ? this.first > 0 : direction > 0 && this.last < this.length - 1;
  }

  pan(direction) {
    this.startAt(this.first + direction * Math.floor(this.shown / 2));
  }

  // Brings a stretch into the window, if it fits.
  reveal(from, to = from) {
    const spare = this.shown - (to - from + 1);
    if (spare >= 0 && (from < this.first || to > this.last)) {
      this.startAt(from - Math.floor(spare / 2));
    }
  }

  moveCursor(index) {
    this.cursor = clamp(index, 0, this.length - 1);
    this.first = clamp(this.first, this.cursor - this.shown + 1, this.cursor);
  }

  startAt(first) {
    this.first = clamp(first, 0, this.length - this.shown);
    this.cursor = clamp(this.cursor, this.first, this.last);
  }
}

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
