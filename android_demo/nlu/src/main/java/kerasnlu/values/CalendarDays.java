package kerasnlu.values;

import static kerasnlu.values.Integers.cardinal;
import static kerasnlu.values.Integers.ordinal;
import static kerasnlu.values.Integers.within;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;

/** Days that are named by their place in the calendar: "march 3rd", "2031-03-03", "the fifth". */
final class CalendarDays {
  private static final int END_YEAR = 10_000;
  private static final int LONGEST_WAIT = 8; // years between two 29 Februaries, as from 2096
  private static final List<String> LINKS = Arrays.asList(",", "of");

  private CalendarDays() {}

  /** With no year, or no month, the first such day from {@code earliest} on. */
  static LocalDate calendarDay(Tokens tokens, LocalDate earliest) {
    int index = tokens.find(Vocabulary.MONTHS.keySet());
    if (index < 0) {
      Long day = ordinal(tokens);
      return day == null ? numeric(tokens.only(), earliest) : nextInAnyMonth(day, earliest);
    }
    long month = Vocabulary.MONTHS.get(tokens.get(index));
    Tokens after = tokens.from(index + 1);
    if (index > 0) {
      return named(tokens.upTo(index).withoutTrailing(LINKS), month, after, earliest);
    }
    LocalDate found = named(after.upTo(1), month, after.from(1), earliest);
    return found == null ? named(after.upTo(2), month, after.from(2), earliest) : found;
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

  private static LocalDate named(Tokens dayPart, long month, Tokens yearPart, LocalDate earliest) {
    Long ordinal = ordinal(dayPart);
    Long day = ordinal == null ? cardinal(dayPart) : ordinal;
    if (day == null) {
      return null;
    }
    if (yearPart.isEmpty()) {
      return nextInAnyYear(month, day, earliest);
    }
    Long spoken = Integers.spokenYear(yearPart.withoutLeading(LINKS));
    Long year = spoken == null ? cardinal(yearPart.withoutLeading(LINKS)) : spoken;
    return within(year, 1000, END_YEAR) ? existing(year, month, day) : null;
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
