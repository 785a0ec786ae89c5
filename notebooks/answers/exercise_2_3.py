from noughts import Player, PlayerFactory


class LastCellPlayer(Player):
    def choose_move(self, game):
        return game.legal_moves()[-1]


my_factory = PlayerFactory()
my_factory.register("last", LastCellPlayer)
