package kerasnlu.internal.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import kerasnlu.internal.Json;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** The tables that say which spellings are the same to a speech recogniser. */
public final class Hearing {
  /** What the confidence is multiplied by for an entry that is only near. */
  public final double nearFactor;

  /** What stands for a word in a key: nothing for punctuation, and letters for 0 to 99. */
  private final Map<String, String> spoken;

  /** Replacements, in order, from a key between ^ and $ to its sound. */
  private final List<List<String>> sounds = new ArrayList<>();

  /** The folding with accents of each character that the tokenizer's folding strips. */
  private final Map<Integer, String> accents;

  public Hearing(JSONObject tables) throws JSONException {
    nearFactor = tables.getDouble("near_factor");
    spoken = Json.strings(tables.getJSONObject("spoken"));
    JSONArray pairs = tables.getJSONArray("sounds");
    for (int index = 0; index < pairs.length(); index++) {
      sounds.add(Json.strings(pairs.getJSONArray(index)));
    }
    accents = Json.byCodePoint(tables.getJSONObject("accents"));
  }

  /** A word's part of a key. A long number is read in pairs of digits, as "1 75" is. */
  public String part(String word) {
    String part = spoken.get(word);
    if (part != null || word.isEmpty() || word.charAt(0) < '0' || word.charAt(0) > '9') {
      return part == null ? word : part;
    }
    int[] digits = word.codePoints().toArray();
    StringBuilder pairs = new StringBuilder();
    for (int start = 0, end = 2 - digits.length % 2; end <= digits.length; start = end, end += 2) {
      String pair = new String(digits, start, end - start);
      pairs.append(spoken.getOrDefault(pair, pair));
    }
    return pairs.toString();
  }

  /** A text as a phrase, with its accents. */
  public String accented(String text, Characters characters) {
    StringJoiner phrase = new StringJoiner(" ");
    for (Word word : characters.words(text)) {
      StringBuilder folded = new StringBuilder();
      for (int code : text.substring(word.start, word.end).codePoints().toArray()) {
        folded.append(accents.getOrDefault(code, characters.fold(code)));
      }
      phrase.add(folded);
    }
    return phrase.toString();
  }

  /** What is left of a phrase when spaces and punctuation are gone. */
  String key(List<String> words) {
    StringBuilder key = new StringBuilder();
    for (String word : words) {
      key.append(part(word));
    }
    return key.toString();
  }

  /** The sounds of one key or more. They are made all at once, which is quick for a long list. */
  List<String> soundsOf(List<String> keys) {
    String text = "^" + String.join("$\n^", keys) + "$";
    for (List<String> pair : sounds) {
      text = text.replace(pair.get(0), pair.get(1));
    }
    return Arrays.asList(text.split("\n", -1));
  }
}
