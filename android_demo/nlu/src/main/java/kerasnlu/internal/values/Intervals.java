package kerasnlu.internal.values;

import static java.lang.Math.floorMod;
import static java.util.Collections.singletonList;
import static kerasnlu.internal.values.CalendarDays.addDays;
import static kerasnlu.internal.values.CalendarDays.dayNumber;
import static kerasnlu.internal.values.Durations.DAY;
import static kerasnlu.internal.values.Times.addSeconds;
import static kerasnlu.internal.values.Vocabulary.MONTHS;
import static kerasnlu.internal.values.Vocabulary.USUAL_HOURS;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import kerasnlu.internal.values.Times.Clock;
import kerasnlu.internal.values.Times.Dated;

/** Stretches of time: "this weekend", "tomorrow morning", "from 2 to 4", "the next three days". */
public final class Intervals {
  private static final int SATURDAY = 5;
  // Outside these years, "ten thirty" and "1400" are times of day.
  private static final int FIRST_YEAR = 1900;
  private static final int END_YEAR = 2100;
  private static final List<String> OPENERS = Arrays.asList("from", "between");

  /** Its end is the first moment that is no longer in it. */
  public static final class Interval {
    public final LocalDateTime start;
    public final LocalDateTime end;

    private Interval(LocalDateTime start, LocalDateTime end) {
      this.start = start;
      this.end = end;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Interval
          && start.equals(((Interval) other).start)
          && end.equals(((Interval) other).end);
    }

    @Override
    public int hashCode() {
      return Objects.hash(start, end);
    }
  }

  private Intervals() {}

  static Interval interval(Tokens said, LocalDateTime now) {
    LocalDate today = now.toLocalDate();
    boolean isDay = said.get(0).equals("in") && Dates.day(said, today, today) != null;
    Tokens tokens = said.get(0).equals("in") && !isDay ? said.from(1) : said;
    Interval found = named(tokens, now, today);
    found = found == null ? besideNow(tokens, now) : found;
    found = found == null ? onlyRange(tokens, now) : found;
    return found != null && found.start.isBefore(found.end) ? found : null;
  }

  /** A day that only one of them has is the day of both. */
  public static Interval rangeOfClocks(Clock first, Clock second, LocalDateTime now) {
    LocalDate today = now.toLocalDate();
    if (!first.day.isEmpty() && !second.day.isEmpty()) {
      Dated start = Times.onDay(first.day, first.readings, now);
      LocalDate last = start == null ? null : Dates.day(second.day, today, start.day);
      if (last == null) {
        return null;
      }
      Dated end = Times.onFirstOf(singletonList(last), second.readings, start.moment);
      return new Interval(start.moment, end.moment);
    }
    // Without am or pm it is the shortest stretch, and by day where it can be: "9 to 5".
    long length = DAY;
    for (long begin : first.readings) {
      length = Math.min(length, shortest(begin, second.readings));
    }
    List<Long> starts = new ArrayList<>();
    List<Long> byDay = new ArrayList<>();
    for (long begin : first.readings) {
      if (shortest(begin, second.readings) == length) {
        (begin + length <= DAY ? byDay : starts).add(begin);
      }
    }
    starts = byDay.isEmpty() ? starts : byDay;
    if (second.readings.get(0) > DAY) { // from 1 to 3 tonight
      starts = singletonList(second.readings.get(0) - length);
    }
    Tokens day = first.day.isEmpty() ? second.day : first.day;
    LocalDateTime notOver = addSeconds(addSeconds(now, -length), 1);
    if (day.isEmpty()) {
      return lasting(Times.next(starts, notOver), length);
    }
    Dated found = Times.onFirstOf(Times.days(day, today), starts, notOver);
    return found == null ? null : lasting(found.moment, length);
  }

  private static long shortest(long begin, List<Long> finishes) {
    long length = DAY;
    for (long finish : finishes) {
      length = Math.min(length, floorMod(finish - begin - 1, DAY) + 1);
    }
    return length;
  }

  /** A day or a part of one, a weekend, a week, a month or a year. */
  private static Interval named(Tokens tokens, LocalDateTime now, LocalDate earliest) {
    LocalDate today = now.toLocalDate();
    if (!Times.parts(tokens).isEmpty()) {
      return partOfDay(tokens, now, earliest);
    }
    LocalDate day = Dates.day(tokens, today, earliest);
    if (day != null) {
      return lasting(day.atStartOfDay(), DAY);
    }
    LocalDate month = CalendarDays.monthStart(tokens, today, earliest);
    if (month != null) {
      return months(month, 1);
    }
    Long year = CalendarDays.yearOf(tokens, today);
    if (Integers.within(year, FIRST_YEAR, END_YEAR) || (year != null && tokens.has("year"))) {
      return months(LocalDate.of(year.intValue(), 1, 1), 12);
    }
    return week(tokens, today);
  }

  private static Interval partOfDay(Tokens tokens, LocalDateTime now, LocalDate earliest) {
    Vocabulary.Hours hours = USUAL_HOURS.get(Times.parts(tokens).only());
    if (hours == null) {
      return null;
    }
    Tokens rest = Times.withoutParts(tokens);
    LocalDate today = now.toLocalDate();
    boolean isOver = earliest.equals(today) && now.toLocalTime().toSecondOfDay() >= hours.end;
    LocalDate day =
        rest.isEmpty() ? addDays(earliest, isOver ? 1 : 0) : Dates.day(rest, today, earliest);
    return day == null
        ? null
        : lasting(addSeconds(day.atStartOfDay(), hours.start), hours.end - hours.start);
  }

  private static Interval week(Tokens tokens, LocalDate today) {
    boolean isAfterNext = tokens.from(1).are("after", "next");
    Long weeks = tokens.size() == 2 ? Vocabulary.WEEK_SHIFTS.get(tokens.get(0)) : null;
    weeks = isAfterNext ? Long.valueOf(2) : tokens.size() == 1 ? Long.valueOf(0) : weeks;
    if (weeks == null) {
      return null;
    }
    String unit = tokens.get(isAfterNext ? 0 : -1);
    LocalDate monday = addDays(today, 7 * weeks - Dates.weekdayOf(today));
    if (unit.equals("weekend")) {
      return lasting(addDays(monday, SATURDAY).atStartOfDay(), 2 * DAY);
    }
    return unit.equals("week") ? lasting(monday.atStartOfDay(), 7 * DAY) : null;
  }

  /** "the next two hours", "the past week", "until friday", "the rest of the day", "since may". */
  private static Interval besideNow(Tokens tokens, LocalDateTime now) {
    if (tokens.upTo(2).are("rest", "of")) {
      Tokens rest = tokens.from(2).are("day") ? Tokens.of("today") : tokens.from(2);
      Interval whole = named(rest, now, now.toLocalDate());
      return whole == null || whole.start.isAfter(now) ? null : new Interval(now, whole.end);
    }
    if (tokens.get(0).equals("until")) {
      return range(Tokens.of("now"), tokens.from(1), now);
    }
    if (tokens.get(0).equals("since")) {
      return since(tokens.from(1), now);
    }
    Long sign = Vocabulary.STRETCH_SIGNS.get(tokens.get(0));
    if (sign == null) {
      return null;
    }
    Tokens length = tokens.size() == 2 ? Tokens.of("a", tokens.get(1)) : tokens.from(1);
    Double seconds = Durations.duration(length);
    LocalDate day = seconds == null ? Dates.moved(now.toLocalDate(), sign, length) : null;
    if (seconds == null && day == null) {
      return null;
    }
    LocalDateTime other =
        day == null ? addSeconds(now, sign * (long) (seconds + 0.5)) : now.with(day);
    return other.isBefore(now) ? new Interval(other, now) : new Interval(now, other);
  }

  /** From when a weekday, a date or a month last began. */
  private static Interval since(Tokens said, LocalDateTime now) {
    Tokens tokens = USUAL_HOURS.containsKey(said.only()) ? Tokens.of("today").plus(said) : said;
    for (int daysBack : new int[] {6, 30, 364}) {
      Interval found = named(tokens, now, addDays(now.toLocalDate(), -daysBack));
      if (found != null && !found.start.isAfter(now)) {
        return new Interval(found.start, now);
      }
    }
    return null;
  }

  /** Tries each way to cut a range in two. "2-4" is one token. */
  private static Interval onlyRange(Tokens tokens, LocalDateTime now) {
    Set<Interval> found = new HashSet<>();
    for (int index = 0; index < tokens.size(); index++) {
      String token = tokens.get(index);
      String[] halves = token.split("-", -1);
      Tokens before = tokens.upTo(index);
      Tokens after = tokens.from(index + 1);
      boolean isBetween = token.equals("and") && before.has("between");
      if (isBetween || Vocabulary.RANGE_LINKS.contains(token)) {
        found.add(range(before, after, now));
      } else if (halves.length == 2) {
        found.add(range(before.plus(Tokens.of(halves[0])), Tokens.of(halves[1]).plus(after), now));
      }
    }
    found.remove(null);
    return found.size() == 1 ? found.iterator().next() : null;
  }

  private static Interval range(Tokens opened, Tokens right, LocalDateTime now) {
    LocalDate today = now.toLocalDate();
    Tokens left = opened.withoutLeading(OPENERS);
    if (left.isEmpty() || right.isEmpty()) {
      return null;
    }
    if (left.are("now")) {
      LocalDateTime end = Times.moment(right, now, Tokens.of());
      Interval last = end == null ? named(right, now, today) : null;
      return end == null && last == null ? null : new Interval(now, end == null ? last.end : end);
    }
    Interval days = rangeOfDays(left, right, now);
    Tokens start = left.map(token -> OPENERS.contains(token) ? "," : token);
    Clock first = Times.clock(start, today, Tokens.of());
    Clock second = Times.clock(right, today, Tokens.of());
    Interval clocks = first == null || second == null ? null : rangeOfClocks(first, second, now);
    return days == null ? clocks : clocks == null ? days : null; // "1900 to 2030" may be either
  }

  /** The last day is included. "2 to 5 june" and "june 2 to 5" name their month once. */
  private static Interval rangeOfDays(Tokens left, Tokens right, LocalDateTime now) {
    LocalDate today = now.toLocalDate();
    boolean hasMonth = left.find(MONTHS.keySet()) >= 0;
    Interval first;
    Interval last;
    if (right.find(MONTHS.keySet()) < 0) {
      first = named(left, now, today);
      Long number = hasMonth ? dayNumber(right) : null;
      Tokens end = number == null ? right : Tokens.of(number.toString(), "th");
      last = first == null ? null : named(end, now, first.start.toLocalDate());
    } else {
      last = named(right, now, today);
      if (last == null) {
        return null;
      }
      LocalDate lastDay = last.start.toLocalDate();
      Long number = dayNumber(left);
      first =
          number == null
              ? named(left, now, hasMonth ? addDays(lastDay, -364) : today)
              : named(Tokens.of(number.toString(), "th"), now, addDays(lastDay, -27));
    }
    return first == null || last == null ? null : new Interval(first.start, last.end);
  }

  private static Interval lasting(LocalDateTime start, long seconds) {
    return new Interval(start, addSeconds(start, seconds));
  }

  private static Interval months(LocalDate first, int count) {
    LocalDate end = CalendarDays.addMonths(first, count);
    return end == null ? null : new Interval(first.atStartOfDay(), end.atStartOfDay());
  }
}
