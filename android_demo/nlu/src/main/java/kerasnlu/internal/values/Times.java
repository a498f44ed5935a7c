package kerasnlu.internal.values;

import static java.lang.Math.floorMod;
import static kerasnlu.internal.values.CalendarDays.addDays;
import static kerasnlu.internal.values.Durations.DAY;
import static kerasnlu.internal.values.Durations.HOUR;
import static kerasnlu.internal.values.Vocabulary.DAY_PARTS;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kerasnlu.internal.values.Vocabulary.Hours;

/** Moments: a clock reading with perhaps a day and a part of it, or a distance from now. */
public final class Times {
  /** On a named day, "at 7" is likelier to be in the morning and "at 3" in the afternoon. */
  private static final long FIRST_LIKELY_TIME = 5 * HOUR;

  /** What a clock shows, and the tokens that name its day, if any do. */
  public static final class Clock {
    public final List<Long> readings;
    public final Tokens day;

    public Clock(List<Long> readings, Tokens day) {
      this.readings = readings;
      this.day = day;
    }
  }

  /** A moment, and the day that was named. The small hours of its night are on the next one. */
  public static final class Dated {
    public final LocalDateTime moment;
    public final LocalDate day;

    Dated(LocalDate day, long reading) {
      this.moment = addSeconds(day.atStartOfDay(), reading);
      this.day = day;
    }
  }

  private Times() {}

  /** {@code now} has no fraction of a second. {@code parts} of the day were said elsewhere. */
  public static LocalDateTime moment(Tokens tokens, LocalDateTime now, Tokens parts) {
    LocalDateTime found = fromNow(tokens, now);
    Clock said = found == null ? clock(tokens, now.toLocalDate(), parts) : null;
    if (said == null) {
      return found;
    }
    if (said.day.isEmpty()) {
      return next(said.readings, now);
    }
    Dated dated = onDay(said.day, said.readings, now);
    return dated == null ? null : dated.moment;
  }

  /** "now", "in ten minutes", "an hour ago". */
  public static LocalDateTime fromNow(Tokens tokens, LocalDateTime now) {
    if (tokens.are("now")) {
      return now;
    }
    Durations.Shift shift = Durations.shift(tokens);
    Double distance = shift == null ? null : Durations.duration(shift.length);
    return distance == null ? null : addSeconds(now, shift.sign * (long) (distance + 0.5));
  }

  /** The tokens as a clock reading and a day, if they divide in only one way. */
  public static Clock clock(Tokens said, LocalDate today, Tokens otherParts) {
    Tokens tokens = withoutParts(said);
    Tokens parts = parts(said).plus(otherParts);
    List<Long> whole = readingsIn(tokens, parts);
    if (!whole.isEmpty()) {
      return new Clock(whole, Tokens.of());
    }
    if (Dates.day(tokens, today, today) != null) {
      return null; // the end of "march 3 2031" is not 20:31
    }
    List<Clock> ways = new ArrayList<>();
    Set<List<Object>> meanings = new HashSet<>();
    for (int cut = 1; cut < tokens.size(); cut++) {
      Tokens[] sides = {trimmed(tokens.upTo(cut)), trimmed(tokens.from(cut))};
      for (int side = 0; side < 2; side++) {
        List<Long> found = readingsIn(sides[1 - side], parts);
        LocalDate day = found.isEmpty() ? null : Dates.day(sides[side], today, today);
        if (day != null) {
          ways.add(new Clock(found, sides[side]));
          meanings.add(Arrays.asList(found, day));
        }
      }
    }
    return meanings.size() == 1 ? ways.get(0) : null;
  }

  /** The likeliest reading that is still to come or, on a day that is over, the likeliest. */
  public static Dated onDay(Tokens tokens, List<Long> readings, LocalDateTime now) {
    return onFirstOf(days(tokens, now.toLocalDate()), readings, now);
  }

  public static Dated onFirstOf(List<LocalDate> days, List<Long> readings, LocalDateTime now) {
    List<Dated> options = new ArrayList<>();
    for (LocalDate day : days) {
      likeliestFirst(readings).forEach(reading -> options.add(new Dated(day, reading)));
    }
    Dated likeliest = options.isEmpty() ? null : options.get(0);
    return options.stream().filter(one -> !one.moment.isBefore(now)).findFirst().orElse(likeliest);
  }

  /** The parts of the day among the tokens, such as "pm" and "morning". */
  public static Tokens parts(Tokens tokens) {
    List<String> parts = new ArrayList<>();
    for (String token : tokens) {
      if (DAY_PARTS.containsKey(token)) {
        parts.add(token);
      }
    }
    return new Tokens(parts);
  }

  public static Tokens withoutParts(Tokens tokens) {
    if (tokens.find(DAY_PARTS.keySet()) < 0) {
      return tokens;
    }
    // A comma keeps the neighbours apart, so that "5pm to 6pm" isn't read as "5 to 6".
    return trimmed(tokens.map(token -> DAY_PARTS.containsKey(token) ? "," : token));
  }

  /** The day that the tokens name from today on, and the one from tomorrow on. */
  static List<LocalDate> days(Tokens tokens, LocalDate today) {
    List<LocalDate> days = new ArrayList<>();
    for (LocalDate earliest : Arrays.asList(today, addDays(today, 1))) {
      LocalDate day = Dates.day(tokens, today, earliest);
      if (day != null) {
        days.add(day);
      }
    }
    return days;
  }

  /** The first moment, from {@code start} on, at which a clock shows one of the readings. */
  static LocalDateTime next(List<Long> readings, LocalDateTime start) {
    long wait = DAY;
    for (long reading : readings) {
      wait = Math.min(wait, floorMod(reading - start.toLocalTime().toSecondOfDay(), DAY));
    }
    return addSeconds(start, wait);
  }

  static List<Long> likeliestFirst(List<Long> readings) {
    List<Long> sorted = new ArrayList<>(readings);
    sorted.sort(Comparator.comparingLong(reading -> floorMod(reading - FIRST_LIKELY_TIME, DAY)));
    return sorted;
  }

  static LocalDateTime addSeconds(LocalDateTime start, long seconds) {
    LocalDateTime moment = start.plusSeconds(seconds);
    CalendarDays.checkYear(moment.toLocalDate());
    return moment;
  }

  /** The readings that lie in every part. The small hours of a night fall on the next day. */
  private static List<Long> readingsIn(Tokens tokens, Tokens parts) {
    List<Long> found = new ArrayList<>(Clocks.readings(tokens, !parts.isEmpty()));
    // In "quarter to twelve pm", it is twelve that is pm.
    for (String part : Clocks.isBeforeTwelve(tokens, found) ? parts.map(Times::otherHalf) : parts) {
      Hours hours = DAY_PARTS.get(part);
      found.removeIf(reading -> floorMod(reading - hours.start, DAY) >= hours.end - hours.start);
      found.replaceAll(reading -> reading + DAY < hours.end ? reading + DAY : reading);
    }
    return found;
  }

  private static String otherHalf(String part) {
    return part.equals("am") ? "pm" : part.equals("pm") ? "am" : part;
  }

  private static Tokens trimmed(Tokens tokens) {
    return tokens.withoutLeading(Vocabulary.JOINING).withoutTrailing(Vocabulary.JOINING);
  }
}
