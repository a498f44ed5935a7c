package kerasnlu.internal.values.context;

import static kerasnlu.internal.values.Vocabulary.map;
import static kerasnlu.internal.values.Vocabulary.set;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** The tables of {@code vocabulary.json} that are about a slot's surroundings. */
final class Cues {
  // By type: phrases beside a slot that belong to its value, the longest first.
  static final Map<String, List<String[]>> WORDS_BEFORE = map("words_before", Cues::phrases);
  static final Map<String, List<String[]>> WORDS_AFTER = map("words_after", Cues::phrases);

  static final Set<String> DAY_WORDS = set("day_words"); // outside any slot
  static final Set<String> DAY_LINKS = set("day_links"); // after such words
  static final Set<String> TIME_LINKS = set("time_links"); // beside a time slot
  static final Set<String> CLAUSE_BREAKS = set("clause_breaks");
  static final Set<String> RECURRING = set("recurring");
  static final Set<String> MOVING = set("moving"); // "from 7 to 6" is no range

  static final Map<String, Integer> LEVEL_SIGNS = map("level_signs", JSONObject::getInt);
  static final Map<String, Integer> LENGTH_SIGNS = map("length_signs", JSONObject::getInt);
  static final Set<String> COMPARATIVES = set("comparatives");
  static final Map<String, Integer> DEGREES = map("degrees", JSONObject::getInt);
  static final Map<String, Integer> ADJECTIVE_SIGNS = map("adjective_signs", JSONObject::getInt);
  static final Set<String> ADDITIONS = set("additions");
  // The words before and after an amount.
  static final Map<String, Integer> ADDING = map("adding", JSONObject::getInt);
  static final Set<String> APPROXIMATIONS = set("approximations");
  static final Set<String> LEVEL_MARKERS = set("level_markers");
  static final Set<String> STEPS = set("steps");
  static final Set<String> CLOSINGS = set("closings");
  static final Set<String> AFTER_LENGTH = set("after_length");
  static final Set<String> CONJUNCTIONS = set("conjunctions");
  static final Set<String> VERBLESS_OPENINGS = set("verbless_openings");
  static final Set<String> DESCRIBING = set("describing"); // it is "too" dim
  static final Set<String> PHRASAL_VERBS = set("phrasal_verbs"); // "pick" up
  static final Set<String> AMOUNT_UNITS = set("steps", "temperature_units");
  static final Set<String> BEFORE_AMOUNT = set("approximations", "additions", "level_markers");
  static final Set<String> AFTER_AMOUNT = set("comparatives");

  static {
    AMOUNT_UNITS.addAll(Arrays.asList("per", "cent"));
    // What a slot may hold around its amount. "a" stays, for "a quarter of an hour".
    BEFORE_AMOUNT.removeAll(Arrays.asList("a", "an"));
    BEFORE_AMOUNT.addAll(Arrays.asList("by", "up", "down", "+", "plus"));
    AFTER_AMOUNT.addAll(DEGREES.keySet());
    AFTER_AMOUNT.addAll(Arrays.asList("up", "down"));
  }

  private Cues() {}

  private static List<String[]> phrases(JSONObject table, String type) throws JSONException {
    JSONArray listed = table.getJSONArray(type);
    List<String[]> phrases = new ArrayList<>();
    for (int index = 0; index < listed.length(); index++) {
      phrases.add(listed.getString(index).split(" "));
    }
    phrases.sort((one, other) -> other.length - one.length);
    return phrases;
  }
}
