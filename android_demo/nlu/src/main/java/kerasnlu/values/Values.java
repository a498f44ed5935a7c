package kerasnlu.values;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** Resolves the words of a typed slot. */
public final class Values {
  /** More than any value needs, and a bound on the time that a slot can take. */
  private static final int MAX_WORDS = 40;

  private static final MathContext PRECISION =
      new MathContext(Integers.MAX_DIGITS, RoundingMode.HALF_EVEN);
  private static final double TOO_LARGE = Math.pow(10, Integers.MAX_DIGITS);
  private static final DateTimeFormatter OFFSET = DateTimeFormatter.ofPattern("xxxxx", Locale.ROOT);

  private Values() {}

  /**
   * A Long, a Double or an ISO 8601 String; null if the words don't say exactly one value.
   *
   * @param now what dates and times are relative to
   * @param offset what to append to a time, or null
   */
  public static Object resolve(
      String type, List<Word> words, LocalDateTime now, ZoneOffset offset) {
    if (words.size() > MAX_WORDS) {
      return null;
    }
    Tokens all = Lexer.tokenize(words);
    Tokens tokens = all.withoutLeading(Vocabulary.LEADING);
    try {
      switch (type) {
        case "number":
          return rounded(Measures.number(tokens));
        case "ordinal":
          return Measures.position(tokens);
        case "percentage":
          return rounded(Measures.percentage(tokens));
        case "temperature":
          return rounded(Measures.temperature(tokens));
        case "duration":
          return rounded(Durations.duration(all.withoutLeading(Vocabulary.LEADING_DURATION)));
        case "time":
          return time(tokens, now, offset);
        case "date":
          return date(tokens, now.toLocalDate());
        default:
          return null;
      }
    } catch (DateTimeException outsideTheCalendar) {
      return null;
    }
  }

  /** Without the noise of binary arithmetic, which would make "1.1 hours" 3960.0000000000005. */
  private static Number rounded(Double exact) {
    if (exact == null) {
      return null;
    }
    double value = new BigDecimal(exact).round(PRECISION).doubleValue();
    if (Math.abs(value) >= TOO_LARGE) {
      return null;
    }
    return value % 1 == 0 ? (Number) (long) value : (Number) value;
  }

  private static String time(Tokens tokens, LocalDateTime now, ZoneOffset offset) {
    LocalDateTime moment = Times.moment(tokens, now.withNano(0));
    if (moment == null) {
      return null;
    }
    String local = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment);
    return offset == null ? local : local + OFFSET.format(offset);
  }

  private static String date(Tokens tokens, LocalDate today) {
    LocalDate day = Dates.day(tokens.withoutTrailing(Vocabulary.PERIODS.keySet()), today, today);
    return day == null ? null : day.toString();
  }
}
