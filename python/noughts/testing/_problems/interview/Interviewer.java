package noughts_check;

import java.lang.reflect.*;
import java.util.*;
import java.util.function.BiPredicate;

/** Gives the driver one method through which to reach any number of referees. See calls.py. */
public final class Interviewer {
    static final int NEW = 0, MOVE = 1, RESULT = 4, USE_RULE = 6, SUGGEST = 7, MOVE_AND_RESULT = 8;
    static final String[] OPTIONS = {"size", "players", "k", "gravity"};
    static final String[] MEMBERS = {
        "", "move(int, int)", "cell(int, int)", "turn()", "result()", "undo()",
        "useRule(BiPredicate<int[][], int[]>)", "suggest()",
    };
    static final Method[] methods = new Method[MEMBERS.length];
    static Constructor<?> constructor;

    final Map<Integer, Object> referees = new HashMap<>();

    public Object call(int number, int member, int[] arguments) throws ReflectiveOperationException {
        if (member == NEW) {
            referees.put(number, create(arguments));
            return null;
        }
        Object referee = referees.get(number);
        if (member == MOVE_AND_RESULT) {
            ask(referee, MOVE, arguments[0], arguments[1]);
            return ask(referee, RESULT);
        }
        if (member == USE_RULE) {
            ask(referee, member, rule(arguments[0]));
            return null;
        }
        if (member == SUGGEST) {
            Object move = ask(referee, member);
            if (!(move instanceof int[])) return move == null ? null : move + ", which is no int[]";
            return Arrays.toString((int[]) move).replace('[', '(').replace(']', ')');
        }
        return arguments.length > 0 ? ask(referee, member, arguments[0], arguments[1]) : ask(referee, member);
    }

    static BiPredicate<int[][], int[]> rule(int index) {
        /* RULES */
        throw new IllegalArgumentException();
    }

    static Object create(int[] values) throws ReflectiveOperationException {
        if (constructor == null) {
            Class<?> type = Class.forName(System.getProperty("noughts.referee"));
            for (Constructor<?> each : type.getDeclaredConstructors()) {
                if (takes(each.getParameterTypes(), new HashMap<>())) constructor = each;
            }
            if (constructor == null) throw new Error("Referee has no constructor Referee(Map<String, Integer>)");
            constructor.setAccessible(true);
        }
        Map<String, Integer> options = new HashMap<>();
        for (int at = 0; at < values.length; at++) if (values[at] != 0) options.put(OPTIONS[at], values[at]);
        return constructor.newInstance(options);
    }

    static Object ask(Object referee, int member, Object... arguments) throws ReflectiveOperationException {
        if (methods[member] == null) {
            List<Method> all = new ArrayList<>(Arrays.asList(referee.getClass().getMethods()));
            for (Class<?> owner = referee.getClass(); owner != null; owner = owner.getSuperclass()) {
                all.addAll(Arrays.asList(owner.getDeclaredMethods()));
            }
            for (Method each : all) {
                boolean isNamed = MEMBERS[member].startsWith(each.getName() + "(");
                if (methods[member] == null && isNamed && takes(each.getParameterTypes(), arguments)) {
                    methods[member] = each;
                }
            }
            if (methods[member] == null) throw new Error("Referee has no method " + MEMBERS[member]);
            methods[member].setAccessible(true);
        }
        return methods[member].invoke(referee, arguments);
    }

    static boolean takes(Class<?>[] types, Object... values) {
        for (int at = 0; at < types.length && at < values.length; at++) {
            Class<?> type = types[at] == int.class || types[at] == long.class ? Integer.class : types[at];
            if (!type.isInstance(values[at])) return false;
        }
        return types.length == values.length;
    }
}
