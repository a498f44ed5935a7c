package kerasnlu.internal.values;

import static java.util.Collections.singleton;
import static kerasnlu.internal.values.CalendarDays.addDays;
import static kerasnlu.internal.values.CalendarDays.calendarDay;
import static kerasnlu.internal.values.Durations.DAY;

import java.time.LocalDate;

/** Days, by name, by weekday, by distance from another day or by the calendar. */
public final class Dates {
  private Dates() {}

  /** A day that recurs, such as "monday" or "the fifth", is the first from {@code earliest} on. */
  public static LocalDate day(Tokens tokens, LocalDate today, LocalDate earliest) {
    Long named = Vocabulary.NAMED_DAYS.get(tokens.only());
    if (named != null) {
      return addDays(today, named);
    }
    LocalDate found = fromToday(tokens, today);
    if (found == null) {
      found = fromAnotherDay(tokens, today);
    }
    if (found == null) {
      found = weeksAfter(tokens, today);
    }
    if (found == null) {
      found = byWeekday(tokens, today, earliest);
    }
    return found == null ? calendarDay(tokens, today, earliest) : found;
  }

  /** "in three days", "two weeks ago". */
  private static LocalDate fromToday(Tokens tokens, LocalDate today) {
    Durations.Shift shift = Durations.shift(tokens);
    return shift == null ? null : moved(today, shift.sign, shift.length);
  }

  /** "the day after tomorrow", "a week on friday". */
  private static LocalDate fromAnotherDay(Tokens tokens, LocalDate today) {
    int index = tokens.find(Vocabulary.DATE_SIGNS.keySet());
    LocalDate start = index < 0 ? null : day(tokens.from(index + 1), today, today);
    if (start == null) {
      return null;
    }
    return moved(start, Vocabulary.DATE_SIGNS.get(tokens.get(index)), tokens.upTo(index));
  }

  /** "a week tomorrow", "two weeks today", "friday week". */
  private static LocalDate weeksAfter(Tokens said, LocalDate today) {
    Tokens tokens = said.from(1).are("week") ? Tokens.of("a", "week", said.get(0)) : said;
    String last = tokens.get(-1);
    if (tokens.size() < 3
        || !(Vocabulary.NAMED_DAYS.containsKey(last) || Vocabulary.WEEKDAYS.containsKey(last))
        || Vocabulary.SECONDS.getOrDefault(tokens.get(-2), 0.0) < 7 * DAY) {
      return null;
    }
    return moved(day(tokens.from(-1), today, today), 1, tokens.upTo(-1));
  }

  /** The day that lies a whole number of days or months from {@code start}. */
  static LocalDate moved(LocalDate start, long sign, Tokens length) {
    Long months = Vocabulary.CALENDAR_UNITS.get(length.get(-1));
    if (months == null) {
      Double seconds = Durations.duration(length);
      boolean isWhole = seconds != null && seconds % DAY == 0;
      return isWhole ? addDays(start, sign * (long) (seconds / DAY)) : null;
    }
    Double count = Quantities.unsigned(length.upTo(-1));
    boolean isWhole = count != null && count * months % 1 == 0;
    return isWhole ? CalendarDays.addMonths(start, sign * (long) (count * months)) : null;
  }

  private static LocalDate byWeekday(Tokens tokens, LocalDate today, LocalDate earliest) {
    int index = tokens.find(Vocabulary.WEEKDAYS.keySet());
    if (index < 0) {
      return null;
    }
    long weekday = Vocabulary.WEEKDAYS.get(tokens.get(index));
    Tokens before = tokens.upTo(index).withoutTrailing(singleton("on"));
    Tokens rest = before.plus(tokens.from(index + 1).withoutLeading(singleton("of")));
    if (rest.isEmpty() || rest.are("this")) {
      return first(weekday, earliest);
    }
    if (rest.are("next")) {
      return first(weekday, addDays(today, 1));
    }
    if (rest.are("after", "next")) {
      return first(weekday, addDays(today, 8));
    }
    if (rest.are("last") || rest.are("past")) {
      return first(weekday, addDays(today, -7));
    }
    Long weeks = Vocabulary.WEEK_SHIFTS.get(rest.get(0));
    if (weeks != null && rest.from(1).are("week")) {
      return addDays(today, 7 * weeks + weekday - weekdayOf(today));
    }
    // The weekday must come first, because "the first monday" is not "monday the first".
    LocalDate found = index == 0 ? calendarDay(rest, today, earliest) : null;
    return found != null && weekdayOf(found) == weekday ? found : null;
  }

  private static LocalDate first(long weekday, LocalDate earliest) {
    return addDays(earliest, Math.floorMod(weekday - weekdayOf(earliest), 7L));
  }

  /** Monday is 0. */
  static int weekdayOf(LocalDate day) {
    return day.getDayOfWeek().getValue() - 1;
  }
}
