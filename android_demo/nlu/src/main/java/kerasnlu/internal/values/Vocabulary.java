package kerasnlu.internal.values;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.Set;
import java.util.stream.Collectors;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/**
 * The word tables of the Python package's {@code vocabulary.json}, of which the library holds a
 * copy. They are read when the first typed slot is met.
 */
public final class Vocabulary {
  private static final String RESOURCE = "/kerasnlu/values/vocabulary.json";
  private static final JSONObject TABLES = read();

  // The rules for numbers and the calendar read tokens, that is, words after rewriting. Those for
  // addresses and for a slot's surroundings read words.
  static final Set<String> HESITATIONS = set("hesitations");
  static final Set<String> IGNORED = set("ignored");
  static final Set<String> PAUSES = set("pauses");
  private static final Map<String, List<Rewrite>> REWRITES = rewrites();

  public static final Set<String> LEADING = set("leading");
  static final Set<String> LEADING_DURATION = set("leading", "leading_duration");
  static final Set<String> LEADING_PERIOD = set("leading_period");
  static final Set<String> LEADING_PHONE = set("leading_phone");
  static final Set<String> JOINING = set("joining"); // between a day and a time

  static final Map<String, Long> SIGNS = map("signs", JSONObject::getLong);
  static final Map<String, Long> CARDINALS = map("cardinals", JSONObject::getLong);
  static final Map<String, Long> SCALES = map("scales", JSONObject::getLong);
  static final Set<String> THOUSANDS = set("thousands");
  static final Map<String, String> ORDINALS = map("ordinals", JSONObject::getString);
  static final Map<String, Long> DENOMINATORS = map("denominators", JSONObject::getLong);
  static final Set<String> LONE_FRACTIONS = set("lone_fractions"); // need no numerator

  static final Set<String> TEMPERATURE_UNITS = set("temperature_units");
  static final Map<String, Long> TEMPERATURE_SIGNS = map("temperature_signs", JSONObject::getLong);

  static final Map<String, Double> SECONDS = map("seconds", JSONObject::getDouble);
  static final Set<String> LONE_UNITS = set("lone_units"); // need no count
  static final Map<String, Long> CALENDAR_UNITS = map("calendar_units", JSONObject::getLong);
  static final Map<String, Long> SHIFT_SIGNS = map("shift_signs", JSONObject::getLong);

  static final Map<String, Long> NAMED_HOURS = map("named_hours", JSONObject::getLong);
  static final Map<String, Long> CLOCK_FRACTIONS = map("clock_fractions", JSONObject::getLong);
  static final Map<String, Long> CLOCK_SIGNS = map("clock_signs", JSONObject::getLong);
  // The hours that a clock may show in a part of the day, and those that the part means by itself.
  static final Map<String, Hours> DAY_PARTS = map("day_parts", Vocabulary::hours);
  public static final Map<String, Hours> USUAL_HOURS = map("usual_hours", Vocabulary::hours);
  public static final Set<String> RANGE_LINKS = set("range_links");
  static final Map<String, Long> STRETCH_SIGNS = map("stretch_signs", JSONObject::getLong);

  static final Map<String, Long> NAMED_DAYS = map("named_days", JSONObject::getLong);
  static final Map<String, Long> DATE_SIGNS = map("date_signs", JSONObject::getLong);
  static final Map<String, Long> WEEK_SHIFTS = map("week_shifts", JSONObject::getLong);
  static final Map<String, Long> WEEKDAYS = map("weekdays", JSONObject::getLong);
  static final Map<String, Long> MONTHS = map("months", JSONObject::getLong);

  static final Map<String, String> EMAIL_SYMBOLS = map("email_symbols", JSONObject::getString);
  static final Set<String> PHONE_SEPARATORS = set("phone_separators");
  static final Map<String, Long> REPEATS = map("repeats", JSONObject::getLong);

  static final class Rewrite {
    final Tokens phrase;
    final Tokens replacement;

    Rewrite(String phrase, String replacement) {
      this.phrase = Tokens.of(phrase.split(" "));
      this.replacement = replacement.isEmpty() ? Tokens.of() : Tokens.of(replacement.split(" "));
    }
  }

  /** A part of the day, in seconds from midnight. It may end on the next day. */
  public static final class Hours {
    final long start;
    final long end;

    Hours(long firstHour, long endHour) {
      start = firstHour * Durations.HOUR;
      end = endHour * Durations.HOUR;
    }
  }

  /** Reads one entry of a table. */
  public interface Getter<T> {
    T get(JSONObject table, String word) throws JSONException;
  }

  private Vocabulary() {}

  /** The rewrite of the longest phrase that {@code words} start with, or null. */
  static Rewrite longestRewrite(Tokens words) {
    for (Rewrite rewrite : REWRITES.getOrDefault(words.get(0), Collections.emptyList())) {
      if (words.startsWith(rewrite.phrase)) {
        return rewrite;
      }
    }
    return null;
  }

  /** By first word, longest phrase first. */
  private static Map<String, List<Rewrite>> rewrites() {
    return map("rewrites", JSONObject::getString).entrySet().stream()
        .map(entry -> new Rewrite(entry.getKey(), entry.getValue()))
        .sorted((one, other) -> other.phrase.size() - one.phrase.size())
        .collect(Collectors.groupingBy(rewrite -> rewrite.phrase.get(0)));
  }

  private static Hours hours(JSONObject table, String word) throws JSONException {
    JSONArray hours = table.getJSONArray(word);
    return new Hours(hours.getLong(0), hours.getLong(1));
  }

  public static Set<String> set(String... names) {
    Set<String> words = new HashSet<>();
    for (String name : names) {
      JSONArray table = requireNonNull(TABLES.optJSONArray(name), name);
      for (int index = 0; index < table.length(); index++) {
        words.add(table.optString(index));
      }
    }
    return words;
  }

  public static <T> Map<String, T> map(String name, Getter<T> getter) {
    Map<String, T> map = new HashMap<>();
    try {
      JSONObject table = TABLES.getJSONObject(name);
      for (Iterator<?> words = table.keys(); words.hasNext(); ) {
        String word = (String) words.next();
        map.put(word, getter.get(table, word));
      }
    } catch (JSONException e) {
      throw new IllegalStateException(RESOURCE, e);
    }
    return map;
  }

  private static JSONObject read() {
    InputStream bytes = requireNonNull(Vocabulary.class.getResourceAsStream(RESOURCE), RESOURCE);
    try (Scanner file = new Scanner(bytes, "UTF-8")) {
      return new JSONObject(file.useDelimiter("\\A").next());
    } catch (JSONException e) {
      throw new IllegalStateException(RESOURCE, e);
    }
  }
}
