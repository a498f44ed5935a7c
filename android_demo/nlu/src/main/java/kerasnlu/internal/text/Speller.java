package kerasnlu.internal.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import kerasnlu.internal.Json;
import org.json.JSONException;
import org.json.JSONObject;

/**
 * Finds the training word that a misspelt word was meant to be. Two words are near if deleting at
 * most one character from each makes them equal.
 */
public final class Speller {
  /** Folded words of the training data, the commonest first. */
  private final List<String> words;

  private final Set<String> known;

  /** A shorter word is never repaired: too many others are as near. */
  private final int minLength;

  /** From this length on, a word may have lost its first letter, or be two edits away. */
  private final int looseLength;

  /** For each variant, the places in {@link #words} of those that have it. */
  private final Map<String, List<Integer>> ranks = new HashMap<>();

  public Speller(JSONObject spelling) throws JSONException {
    words = Json.strings(spelling.getJSONArray("words"));
    known = new HashSet<>(words);
    minLength = spelling.getInt("min_length");
    looseLength = spelling.getInt("loose_length");
    for (int rank = 0; rank < words.size(); rank++) {
      for (String variant : variants(words.get(rank))) {
        ranks.computeIfAbsent(variant, unused -> new ArrayList<>(1)).add(rank);
      }
    }
  }

  public boolean knows(String word) {
    return known.contains(word);
  }

  /** The commonest of the nearest training words, or else {@code word}. */
  public String repaired(String word) {
    int length = word.codePointCount(0, word.length());
    if (length < minLength || length > WordPiece.MAX_WORD_LENGTH || knows(word)) {
      return word;
    }
    SortedSet<Integer> near = new TreeSet<>();
    for (String variant : variants(word)) {
      near.addAll(ranks.getOrDefault(variant, Collections.emptyList()));
    }
    boolean loose = length >= looseLength;
    for (int rank : near) {
      String other = words.get(rank);
      if (isOneEdit(word, other) && (loose || other.codePointAt(0) == word.codePointAt(0))) {
        return other;
      }
    }
    return loose && !near.isEmpty() ? words.get(near.first()) : word;
  }

  private static Set<String> variants(String word) {
    Set<String> variants = new HashSet<>();
    variants.add(word);
    for (int at = 0, next; at < word.length(); at = next) {
      next = word.offsetByCodePoints(at, 1);
      variants.add(word.substring(0, at) + word.substring(next));
    }
    return variants;
  }

  /** Whether a near word has one character more, less or changed, or two neighbours swapped. */
  private static boolean isOneEdit(String word, String near) {
    int[] one = word.codePoints().toArray();
    int[] other = near.codePoints().toArray();
    if (one.length != other.length) {
      return true;
    }
    int[] places = IntStream.range(0, one.length).filter(at -> one[at] != other[at]).toArray();
    int first = places[0];
    int last = places[places.length - 1];
    return first == last
        || (last == first + 1 && one[first] == other[last] && one[last] == other[first]);
  }
}
