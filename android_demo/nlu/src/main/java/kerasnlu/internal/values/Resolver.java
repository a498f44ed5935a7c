package kerasnlu.internal.values;

import static kerasnlu.internal.values.Vocabulary.DAY_PARTS;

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
import java.util.Set;
import kerasnlu.internal.text.Word;

/** The value that one slot's words have by themselves. */
public final class Resolver {
  /** More than any value needs, and a bound on the time that a slot can take. */
  private static final int MAX_WORDS = 40;

  private static final MathContext PRECISION =
      new MathContext(Integers.MAX_DIGITS, RoundingMode.HALF_EVEN);
  private static final double TOO_LARGE = Math.pow(10, Integers.MAX_DIGITS);
  private static final DateTimeFormatter OFFSET = DateTimeFormatter.ofPattern("xxxxx", Locale.ROOT);

  private Resolver() {}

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
    Tokens tokens = tokens(type, words);
    LocalDate today = now.toLocalDate();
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
          return rounded(Durations.duration(tokens));
        case "time":
          return iso(Times.moment(tokens, now.withNano(0), Tokens.of()), offset);
        case "date":
          LocalDate day = Dates.day(tokens.withoutTrailing(DAY_PARTS.keySet()), today, today);
          return day == null ? null : day.toString();
        case "period":
          Intervals.Interval ends = Intervals.interval(tokens, now.withNano(0));
          return ends == null ? null : iso(ends.start, offset) + "/" + iso(ends.end, offset);
        case "email":
          return Contacts.email(words);
        case "phone":
          return Contacts.phone(words);
        default:
          return null;
      }
    } catch (DateTimeException outsideTheCalendar) {
      return null;
    }
  }

  /** The tokens without those that only lead up to a value, such as "at about". */
  public static Tokens tokens(String type, List<Word> words) {
    if (words.size() > MAX_WORDS) {
      return Tokens.of("..."); // which no rule reads
    }
    Set<String> leading = type.equals("period") ? Vocabulary.LEADING_PERIOD : Vocabulary.LEADING;
    Tokens tokens =
        Lexer.tokenize(words)
            .withoutLeading(type.equals("duration") ? Vocabulary.LEADING_DURATION : leading);
    if (tokens.size() > 2 && tokens.from(-2).are("'", "s") && !Lexer.isCount(tokens.get(-3))) {
      tokens = tokens.upTo(-2); // but not in "the 80's"
    }
    boolean isArticle = tokens.get(0).equals("a") && Lexer.isCount(tokens.get(1)); // a 5 minute
    return isArticle ? tokens.from(1) : tokens;
  }

  /** A moment in ISO 8601, with the offset if there is one. Null gives null. */
  public static String iso(LocalDateTime moment, ZoneOffset offset) {
    if (moment == null) {
      return null;
    }
    String local = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment);
    return offset == null ? local : local + OFFSET.format(offset);
  }

  /** Without the noise of binary arithmetic, which would make "1.1 hours" 3960.0000000000005. */
  public static Number rounded(Double exact) {
    if (exact == null) {
      return null;
    }
    double value = new BigDecimal(exact).round(PRECISION).doubleValue();
    if (Math.abs(value) >= TOO_LARGE) {
      return null;
    }
    return value % 1 == 0 ? (Number) (long) value : (Number) value;
  }
}
