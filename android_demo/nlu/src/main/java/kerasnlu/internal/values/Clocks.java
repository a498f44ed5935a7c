package kerasnlu.internal.values;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static kerasnlu.internal.values.Durations.DAY;
import static kerasnlu.internal.values.Durations.HOUR;
import static kerasnlu.internal.values.Durations.MINUTE;
import static kerasnlu.internal.values.Integers.cardinal;
import static kerasnlu.internal.values.Integers.digitPair;
import static kerasnlu.internal.values.Integers.within;

import java.util.Arrays;
import java.util.List;

/**
 * What a clock shows: "7:30", "half past six", "seven oh five", "noon". A reading is in seconds
 * from the start of the day, and there are two when it may be am or pm.
 */
final class Clocks {
  private static final long HALF_DAY = DAY / 2;

  private Clocks() {}

  /** With a part of the day, a leading zero doesn't imply the 24-hour clock, as in "07:30 pm". */
  static List<Long> readings(Tokens tokens, boolean hasPart) {
    int index = tokens.find(Vocabulary.CLOCK_SIGNS.keySet());
    if (index >= 0) {
      long sign = Vocabulary.CLOCK_SIGNS.get(tokens.get(index));
      Long minutes = minutesFromHour(tokens.upTo(index), sign);
      return minutes == null ? emptyList() : nearHour(tokens.from(index + 1), sign * minutes);
    }
    if (tokens.get(0).equals("half")) {
      return nearHour(tokens.from(1), 30);
    }
    Long exact = withUnit(tokens);
    if (exact != null) {
      return hasPart && exact < 13 * HOUR ? bothHalves(exact) : singletonList(exact);
    }
    boolean isPadded = startsWithZero(tokens) || tokens.get(0).startsWith("0");
    List<Long> onTheHour = isPadded ? emptyList() : nearHour(tokens, 0);
    if (!onTheHour.isEmpty()) {
      return onTheHour;
    }
    Long seconds = tokens.size() == 1 ? written(tokens.get(0)) : spoken(tokens);
    if (seconds == null) {
      return emptyList();
    }
    boolean isExact = !within(seconds, HOUR, 13 * HOUR) || (isPadded && !hasPart);
    return isExact ? singletonList(seconds) : bothHalves(seconds);
  }

  /** Whether the tokens, which read as {@code found}, count back from twelve: "ten to twelve". */
  static boolean isBeforeTwelve(Tokens tokens, List<Long> found) {
    boolean countsBack = false;
    for (String token : tokens) {
      countsBack |= Vocabulary.CLOCK_SIGNS.getOrDefault(token, 0L) < 0;
    }
    return countsBack && found.stream().anyMatch(seconds -> seconds % HALF_DAY > 11 * HOUR);
  }

  /** The 24-hour clock of "0700 hours", "18h30" and "18h". "5 hours" and "5h" are lengths. */
  private static Long withUnit(Tokens tokens) {
    String first = tokens.get(0);
    Long hour = tokens.get(1).equals("h") ? Integers.digits(first) : null;
    if (hour != null) {
      if (tokens.size() > 2) {
        return seconds(hour, digitPair(tokens.from(2)), 0L);
      }
      return hour > 12 || first.startsWith("0") ? seconds(hour, 0L, 0L) : null;
    }
    if (tokens.size() < 2 || Vocabulary.SECONDS.getOrDefault(tokens.get(-1), 0.0) != HOUR) {
      return null;
    }
    if (tokens.size() == 2) {
      return first.length() > 3 && !first.contains(".") ? written(first) : null;
    }
    boolean isMilitary = startsWithZero(tokens) || cardinal(tokens.upTo(-1)) == null;
    return isMilitary || tokens.get(-2).equals("hundred") ? spoken(tokens.upTo(-1)) : null;
  }

  private static boolean startsWithZero(Tokens tokens) {
    return tokens.get(0).equals("oh") || tokens.get(0).equals("zero");
  }

  private static List<Long> bothHalves(long seconds) {
    return Arrays.asList(seconds % HALF_DAY, seconds % HALF_DAY + HALF_DAY);
  }

  private static List<Long> nearHour(Tokens tokens, long minutes) {
    Tokens bare = tokens.withoutLast("oclock");
    Long named = Vocabulary.NAMED_HOURS.get(bare.only());
    Long hour = named == null ? cardinal(bare) : named;
    if (!within(hour, 1, 25)) {
      return emptyList();
    }
    long seconds = hour * HOUR + minutes * MINUTE;
    return named != null || hour > 12 ? singletonList(seconds) : bothHalves(seconds);
  }

  private static Long minutesFromHour(Tokens tokens, long sign) {
    Tokens before = tokens.upTo(-1);
    Long fraction = Vocabulary.CLOCK_FRACTIONS.get(tokens.get(-1));
    if (fraction != null && (before.isEmpty() || before.are("a"))) {
      return fraction;
    }
    boolean hasUnit = Vocabulary.SECONDS.getOrDefault(tokens.get(-1), 0.0) == MINUTE;
    Tokens count = hasUnit ? before : tokens;
    Long minutes = hasUnit && count.are("a") ? Long.valueOf(1) : cardinal(count);
    if (!within(minutes, 1, 60)) {
      return null;
    }
    // "two to four" is far more often a range than 3:58.
    return sign < 0 && !hasUnit && minutes % 5 != 0 ? null : minutes;
  }

  /** "7:30", "7.30", "19:30:15", "0730". */
  private static Long written(String token) {
    boolean hasColon = token.contains(":");
    String[] parts = token.split(hasColon ? ":" : "\\.", -1);
    if (Tokens.isDigits(token) && (token.length() == 3 || token.length() == 4)) {
      int cut = token.length() - 2;
      parts = new String[] {token.substring(0, cut), token.substring(cut)};
    }
    if (parts.length > (hasColon ? 3 : 2) || parts[0].length() > 2) {
      return null;
    }
    Tokens padded = Tokens.of(parts).plus(Tokens.of("00", "00"));
    Long minutes = digitPair(Tokens.of(padded.get(1)));
    return seconds(Integers.digits(parts[0]), minutes, digitPair(Tokens.of(padded.get(2))));
  }

  /** "seven thirty", "oh seven oh five", "nineteen hundred", "7:30 o'clock". */
  private static Long spoken(Tokens padded) {
    if (padded.from(1).are("oclock")) {
      return written(padded.get(0));
    }
    boolean isPadded = padded.get(0).equals("oh") || (startsWithZero(padded) && padded.size() > 2);
    Tokens tokens = isPadded ? padded.from(1) : padded;
    Long seconds = null;
    for (int cut = 1; cut <= 2 && seconds == null; cut++) {
      Tokens rest = tokens.from(cut);
      Long minutes = rest.are("hundred") ? Long.valueOf(0) : digitPair(rest);
      seconds = seconds(cardinal(tokens.upTo(cut)), minutes, 0L);
    }
    return seconds;
  }

  private static Long seconds(Long hour, Long minutes, Long seconds) {
    if (hour == null || !within(minutes, 0, 60) || !within(seconds, 0, 60)) {
      return null;
    }
    long total = hour * HOUR + minutes * MINUTE + seconds;
    return total <= DAY ? total : null;
  }
}
