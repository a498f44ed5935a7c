package kerasnlu.internal.values;

import static kerasnlu.internal.values.Integers.digits;
import static kerasnlu.internal.values.Integers.within;
import static kerasnlu.internal.values.Vocabulary.LONE_UNITS;
import static kerasnlu.internal.values.Vocabulary.SECONDS;

/** Lengths of time, in seconds. */
final class Durations {
  static final long MINUTE = 60;
  static final long HOUR = 60 * MINUTE;
  static final long DAY = 24 * HOUR;

  /** A direction in time, and the tokens that say how far. */
  static final class Shift {
    final long sign;
    final Tokens length;

    Shift(long sign, Tokens length) {
      this.sign = sign;
      this.length = length;
    }
  }

  private Durations() {}

  /** Counts with their units, largest unit first, and perhaps a remainder with no unit. */
  static Double duration(Tokens tokens) {
    String[] parts = tokens.only().split(":", -1);
    if (parts.length == 3) {
      return stopwatch(digits(parts[0]), digits(parts[1]), digits(parts[2]));
    }
    Tokens rest = tokens.withoutLast("long");
    rest = LONE_UNITS.contains(rest.get(0)) ? Tokens.of("a").plus(rest) : rest;
    double total = 0;
    Double unit = null;
    for (int index; (index = rest.find(SECONDS.keySet())) >= 0; ) {
      Double count = Quantities.unsigned(rest.upTo(index));
      double smaller = SECONDS.get(rest.get(index));
      if (count == null || (unit != null && smaller >= unit)) {
        return null;
      }
      total += count * smaller;
      unit = smaller;
      rest = rest.from(index + 1);
      if (rest.size() > 1 && rest.get(0).equals("and")) {
        rest = rest.from(1);
      }
    }
    Double remainder = unit == null ? null : remainder(rest, unit);
    return remainder == null ? null : total + remainder;
  }

  /** "in ...", "... ago", "... later" and "... from now". */
  static Shift shift(Tokens tokens) {
    if (tokens.from(-2).are("from", "now")) {
      return new Shift(1, tokens.upTo(-2).from(tokens.get(0).equals("in") ? 1 : 0));
    }
    if (tokens.get(0).equals("in") || tokens.get(0).equals("after")) {
      return new Shift(1, tokens.from(1));
    }
    Long sign = Vocabulary.SHIFT_SIGNS.get(tokens.get(-1));
    return sign == null ? null : new Shift(sign, tokens.upTo(-1));
  }

  /** The end of "an hour and a half" or of "2 minutes 30". */
  private static Double remainder(Tokens tokens, double unit) {
    if (tokens.isEmpty()) {
      return 0.0;
    }
    Double part = Quantities.fraction(tokens);
    if (part != null) {
      return part * unit;
    }
    Long count = Integers.cardinal(tokens);
    return within(count, 0, 60) && (unit == MINUTE || unit == HOUR) ? count * unit / 60 : null;
  }

  private static Double stopwatch(Long hours, Long minutes, Long seconds) {
    if (hours == null || !within(minutes, 0, 60) || !within(seconds, 0, 60)) {
      return null;
    }
    return (double) (hours * HOUR + minutes * MINUTE + seconds);
  }
}
