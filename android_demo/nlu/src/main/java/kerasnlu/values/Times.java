package kerasnlu.values;

import static java.lang.Math.floorMod;
import static kerasnlu.values.CalendarDays.addDays;
import static kerasnlu.values.Durations.DAY;
import static kerasnlu.values.Durations.HOUR;
import static kerasnlu.values.Vocabulary.PERIODS;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kerasnlu.values.Vocabulary.Period;

/** Moments: a clock reading with perhaps a day and a period, or a distance from now. */
final class Times {
  /** On a named day, "at 7" is likelier to be in the morning and "at 3" in the afternoon. */
  private static final long FIRST_LIKELY_TIME = 5 * HOUR;

  private Times() {}

  /** {@code now} has no fraction of a second. */
  static LocalDateTime moment(Tokens said, LocalDateTime now) {
    if (said.are("now")) {
      return now;
    }
    Durations.Shift shift = Durations.shift(said);
    Double distance = shift == null ? null : Durations.duration(shift.length);
    if (distance != null) {
      return addSeconds(now, shift.sign * (long) (distance + 0.5));
    }
    List<Period> periods = new ArrayList<>();
    for (String token : said) {
      if (PERIODS.containsKey(token)) {
        periods.add(PERIODS.get(token));
      }
    }
    // A comma keeps the neighbours apart, so that "5pm to 6pm" isn't read as "5 to 6".
    Tokens tokens =
        periods.isEmpty() ? said : trimmed(said.map(one -> PERIODS.containsKey(one) ? "," : one));
    List<Long> clock = readingsIn(tokens, periods);
    if (!clock.isEmpty()) {
      clock.replaceAll(reading -> floorMod(reading - now.toLocalTime().toSecondOfDay(), DAY));
      return addSeconds(now, Collections.min(clock));
    }
    if (Dates.day(tokens, now.toLocalDate(), now.toLocalDate()) != null) {
      return null; // the end of "march 3 2031" is not 20:31
    }
    Set<LocalDateTime> found = new HashSet<>();
    for (int cut = 1; cut < tokens.size(); cut++) {
      Tokens first = trimmed(tokens.upTo(cut));
      Tokens second = trimmed(tokens.from(cut));
      found.add(onDay(first, readingsIn(second, periods), now));
      found.add(onDay(second, readingsIn(first, periods), now));
    }
    found.remove(null);
    return found.size() == 1 ? found.iterator().next() : null;
  }

  /** The readings that lie in every period. The small hours of a night fall on the next day. */
  private static List<Long> readingsIn(Tokens tokens, List<Period> periods) {
    List<Long> clock = new ArrayList<>(Clocks.readings(tokens, !periods.isEmpty()));
    for (Period period : periods) {
      clock.removeIf(reading -> floorMod(reading - period.start, DAY) >= period.end - period.start);
      clock.replaceAll(reading -> reading + DAY < period.end ? reading + DAY : reading);
    }
    return clock;
  }

  /** The likeliest reading that is still to come or, on a day that is over, the likeliest. */
  private static LocalDateTime onDay(Tokens tokens, List<Long> clock, LocalDateTime now) {
    if (clock.isEmpty()) {
      return null;
    }
    clock.sort(Comparator.comparingLong(reading -> floorMod(reading - FIRST_LIKELY_TIME, DAY)));
    LocalDate today = now.toLocalDate();
    List<LocalDateTime> moments = new ArrayList<>();
    for (LocalDate earliest : Arrays.asList(today, addDays(today, 1))) {
      LocalDate day = Dates.day(tokens, today, earliest);
      if (day != null) {
        clock.forEach(reading -> moments.add(addSeconds(day.atStartOfDay(), reading)));
      }
    }
    LocalDateTime likeliest = moments.isEmpty() ? null : moments.get(0);
    return moments.stream().filter(moment -> !moment.isBefore(now)).findFirst().orElse(likeliest);
  }

  private static LocalDateTime addSeconds(LocalDateTime start, long seconds) {
    LocalDateTime moment = start.plusSeconds(seconds);
    CalendarDays.checkYear(moment.toLocalDate());
    return moment;
  }

  private static Tokens trimmed(Tokens tokens) {
    return tokens.withoutLeading(Vocabulary.JOINING).withoutTrailing(Vocabulary.JOINING);
  }
}
