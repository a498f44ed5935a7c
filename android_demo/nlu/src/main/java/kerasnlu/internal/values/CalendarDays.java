package kerasnlu.internal.values;

import static java.util.Collections.singleton;
import static kerasnlu.internal.values.Integers.cardinal;
import static kerasnlu.internal.values.Integers.ordinal;
import static kerasnlu.internal.values.Integers.within;
import static kerasnlu.internal.values.Vocabulary.MONTHS;
import static kerasnlu.internal.values.Vocabulary.WEEK_SHIFTS;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Days that are named by their place in the calendar: "march 3rd", "2031-03-03", "the fifth". */
final class CalendarDays {
  private static final int END_YEAR = 10_000;
  private static final int LONGEST_WAIT = 8; // years between two 29 Februaries, as from 2096
  private static final List<String> LINKS = Arrays.asList(",", "/", "of");

  private CalendarDays() {}

  /** With no year, or no month, the first such day from {@code earliest} on. */
  static LocalDate calendarDay(Tokens tokens, LocalDate today, LocalDate earliest) {
    LocalDate found = withinMonth(tokens, today, earliest);
    if (found != null) {
      return found;
    }
    int index = tokens.find(MONTHS.keySet());
    if (index < 0) {
      Long day = ordinal(tokens);
      return day == null ? numeric(tokens.only(), earliest) : nextInAnyMonth(day, earliest);
    }
    long month = MONTHS.get(tokens.get(index));
    Tokens before = tokens.upTo(index).withoutTrailing(LINKS);
    Tokens after = tokens.from(index + 1).withoutLeading(singleton("/"));
    if (before.only().length() == 4 && Tokens.isDigits(before.only())) { // 2030-Jul-19
      Tokens year = before;
      before = after;
      after = year;
    }
    if (!before.isEmpty()) {
      return named(before, month, after, today, earliest);
    }
    String[] parts = after.only().split("[-/]", -1); // Jul-19-2030
    after = parts.length == 2 && parts[1].length() == 4 ? Tokens.of(parts) : after;
    found = named(after.upTo(1), month, after.from(1), today, earliest);
    return found == null ? named(after.upTo(2), month, after.from(2), today, earliest) : found;
  }

  /** "5", "5th", "fifth". */
  static Long dayNumber(Tokens tokens) {
    Long ordinal = ordinal(tokens);
    return ordinal == null || ordinal == 0 ? cardinal(tokens) : ordinal;
  }

  /** The first day of "next month", "may 2031" or "may", which may have begun by then. */
  static LocalDate monthStart(Tokens tokens, LocalDate today, LocalDate earliest) {
    Long shift = tokens.size() == 2 ? WEEK_SHIFTS.get(tokens.get(0)) : null;
    if (tokens.are("month") || (shift != null && tokens.get(1).equals("month"))) {
      return addMonths(today.withDayOfMonth(1), shift == null ? 0 : shift);
    }
    Long shifted = shift == null ? null : MONTHS.get(tokens.get(1));
    if (shifted != null) {
      boolean isOtherYear = shift * (shifted - today.getMonthValue()) <= 0;
      return existing(today.getYear() + (isOtherYear ? shift : 0), shifted, 1);
    }
    Long month = MONTHS.get(tokens.get(0));
    if (month == null) {
      return null;
    }
    if (tokens.size() == 1) {
      return existing(earliest.getYear() + (month < earliest.getMonthValue() ? 1 : 0), month, 1);
    }
    Long year = yearOf(tokens.from(1).withoutLeading(LINKS), today);
    return year == null ? null : existing(year, month, 1);
  }

  /** "2031", "twenty thirty one", "next year". */
  static Long yearOf(Tokens tokens, LocalDate today) {
    if (tokens.are("year")) {
      return (long) today.getYear();
    }
    Long shift = tokens.from(1).are("year") ? WEEK_SHIFTS.get(tokens.get(0)) : null;
    Long year = shift == null ? Integers.spokenYear(tokens) : Long.valueOf(today.getYear() + shift);
    year = year == null ? cardinal(tokens) : year;
    return within(year, 1000, END_YEAR) ? year : null;
  }

  static LocalDate addDays(LocalDate start, long days) {
    return checkYear(start.plusDays(days));
  }

  /** Throws {@link DateTimeException} outside the years 1 to 9999. */
  static LocalDate checkYear(LocalDate day) {
    if (day.getYear() < 1 || day.getYear() >= END_YEAR) {
      throw new DateTimeException(day + " has no four-digit year");
    }
    return day;
  }

  /** The same day of the month, or the last day of a month that is too short. */
  static LocalDate addMonths(LocalDate start, long months) {
    long year = start.getYear() + Math.floorDiv(start.getMonthValue() - 1 + months, 12L);
    return within(year, 1, END_YEAR) ? start.plusMonths(months) : null;
  }

  /** "the first of next month", "the last friday of may", "the end of the month". */
  private static LocalDate withinMonth(Tokens tokens, LocalDate today, LocalDate earliest) {
    int index = tokens.find(Arrays.asList("of", "in"));
    if (index < 0 && !tokens.get(-1).equals("month")) {
      return null;
    }
    Tokens place = tokens.upTo(index < 0 ? -2 : index);
    Tokens month = tokens.from(index < 0 ? -2 : index + 1);
    LocalDate first = monthStart(month, today, earliest);
    LocalDate found = placeInMonth(place, first);
    // "may" and "the month" come round again, unlike "this month".
    if (month.size() == 1 && found != null && found.isBefore(earliest)) {
      return placeInMonth(place, addMonths(first, month.are("month") ? 1 : 12));
    }
    return found;
  }

  private static LocalDate placeInMonth(Tokens said, LocalDate first) {
    if (first == null) {
      return null;
    }
    Long weekday = Vocabulary.WEEKDAYS.get(said.get(-1));
    List<LocalDate> days = new ArrayList<>();
    for (int day = 1; day <= first.lengthOfMonth(); day++) {
      if (weekday == null || Dates.weekdayOf(first.withDayOfMonth(day)) == weekday) {
        days.add(first.withDayOfMonth(day));
      }
    }
    Tokens place = weekday == null ? said.withoutLast("day") : said.upTo(-1);
    if (place.are("last") || place.are("end")) {
      return days.get(days.size() - 1);
    }
    Long number = place.are("start") || place.are("beginning") ? Long.valueOf(1) : ordinal(place);
    return within(number, 1, days.size() + 1) ? days.get(number.intValue() - 1) : null;
  }

  private static LocalDate named(
      Tokens dayPart, long month, Tokens yearPart, LocalDate today, LocalDate earliest) {
    Long day = dayNumber(dayPart);
    if (day == null) {
      return null;
    }
    if (yearPart.isEmpty()) {
      return nextInAnyYear(month, day, earliest);
    }
    Long year = yearOf(yearPart.withoutLeading(LINKS), today);
    return year == null ? null : existing(year, month, day);
  }

  /** Year first, or day and month in whichever order is the only possible one. */
  private static LocalDate numeric(String token, LocalDate earliest) {
    String separator = token.contains("/") ? "/" : token.contains("-") ? "-" : "\\.";
    String[] parts = token.split(separator, -1);
    Long[] numbers = Arrays.stream(parts).map(Integers::digits).toArray(Long[]::new);
    if (Arrays.asList(numbers).contains(null)) {
      return null;
    }
    if (parts.length == 3 && parts[0].length() == 4) {
      return existing(numbers[0], numbers[1], numbers[2]);
    }
    boolean hasYear = parts.length == 3 && parts[2].length() == 4;
    // With no year, "3-15" may be a range and "3.15" a time.
    if (!hasYear && (parts.length != 2 || !separator.equals("/"))) {
      return null;
    }
    long month = Math.min(numbers[0], numbers[1]);
    long day = Math.max(numbers[0], numbers[1]);
    if (month != day && day <= 12) {
      return null;
    }
    return hasYear ? existing(numbers[2], month, day) : nextInAnyYear(month, day, earliest);
  }

  private static LocalDate nextInAnyYear(long month, long day, LocalDate earliest) {
    for (int ahead = 0; ahead <= LONGEST_WAIT; ahead++) {
      LocalDate found = existing(earliest.getYear() + ahead, month, day);
      if (found != null && !found.isBefore(earliest)) {
        return found;
      }
    }
    return null;
  }

  private static LocalDate nextInAnyMonth(long day, LocalDate earliest) {
    for (int ahead = 0; ahead < 3; ahead++) { // from 31 January, the next 30th is in March
      YearMonth month = YearMonth.from(earliest).plusMonths(ahead);
      LocalDate found = existing(month.getYear(), month.getMonthValue(), day);
      if (found != null && !found.isBefore(earliest)) {
        return found;
      }
    }
    return null;
  }

  private static LocalDate existing(long year, long month, long day) {
    if (!within(year, 1, END_YEAR) || !within(month, 1, 13)) {
      return null;
    }
    YearMonth whole = YearMonth.of((int) year, (int) month);
    return within(day, 1, whole.lengthOfMonth() + 1) ? whole.atDay((int) day) : null;
  }
}
