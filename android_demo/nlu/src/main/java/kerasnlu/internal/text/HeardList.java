package kerasnlu.internal.text;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Finds a list's entries as a speech recogniser writes them: "maras office", "bedroom two". Where
 * two values share a key or a sound, it finds neither.
 */
public final class HeardList {
  // All count the code points of a key.
  private static final int MIN_MATCH = 4; // "in a" is no evidence for Ina
  private static final int MIN_EDIT = 5; // Tim is not a way to write Tom
  private static final int MIN_VOWEL_SLIP = 6; // nor is Tasha a way to write Tisha
  private static final int MIN_INNER_SLIP = 7; // nor Marsha a way to write Martha
  private static final int MAX_NEAR = 64;

  private static final int HEAD = 6;
  private static final String VOWEL = "[aeiouy]";
  private static final String AMBIGUOUS = "";

  private final Map<String, Object> listed;
  private final Hearing hearing;
  private final Map<String, String> byKey;
  private final Map<String, String> bySound;

  /** Sorted, so that they serve as a trie. */
  private final String[] keys;

  /** The short starts of the keys, which end most searches at their first word. */
  private final Set<String> heads = new HashSet<>();

  private final int longest;

  /** {@code listed} has one entry or more. */
  HeardList(Map<String, Object> listed, Hearing hearing) {
    this.listed = listed;
    this.hearing = hearing;
    List<String> all = new ArrayList<>(listed.size());
    for (String phrase : listed.keySet()) {
      String key = hearing.key(Arrays.asList(phrase.split(" ")));
      all.add(key);
      for (int size = 1; size <= Math.min(HEAD, key.length()); size++) {
        heads.add(key.substring(0, size));
      }
    }
    byKey = index(all);
    bySound = index(hearing.soundsOf(all));
    keys = byKey.keySet().toArray(new String[0]);
    Arrays.sort(keys);
    longest = all.stream().mapToInt(String::length).max().orElse(0);
  }

  /** Every run of words, given as their parts, that has an entry's key. */
  public List<Match> matches(int list, List<String> parts) {
    List<Match> matches = new ArrayList<>();
    for (int start = 0; start < parts.size(); start++) {
      String key = "";
      for (int end = start + 1; end <= parts.size(); end++) {
        key += parts.get(end - 1);
        if (key.length() > longest || !heads.contains(head(key))) {
          break;
        }
        String phrase = byKey.getOrDefault(key, AMBIGUOUS);
        if (!phrase.isEmpty() && !parts.get(end - 1).isEmpty() && size(key) >= MIN_MATCH) {
          matches.add(new Match(list, start, end, phrase));
        }
      }
    }
    return matches;
  }

  /** The value of the entry that has the key of {@code words}, or null. */
  public Object same(List<String> words) {
    return listed.get(byKey.get(hearing.key(words)));
  }

  /**
   * The only value that sounds like {@code words} or is one edit away, and is no other name. Or
   * null. An edit counts only inside a word that isn't known: "batter" is no slip for "butter".
   */
  public Object near(List<String> words, Predicate<String> isKnown, boolean trustSound) {
    String key = "";
    BitSet doubtful = new BitSet();
    for (String word : words) {
      String part = hearing.part(word);
      if (part.equals(word) && size(word) > 2 && !isKnown.test(word)) {
        doubtful.set(size(key), size(key) + size(part) + 1);
      }
      key += part;
    }
    if (key.isEmpty() || size(key) > MAX_NEAR) {
      return null;
    }
    Set<Object> found = new HashSet<>(); // null stands for an ambiguous key
    String alike = bySound.get(hearing.soundsOf(Arrays.asList(key)).get(0));
    if (alike != null) {
      found.add(listed.get(alike));
    }
    boolean allowed = alike != null && trustSound && !anyPair(words, alike, HeardList::isLonger);
    if (!allowed && doubtful.isEmpty()) {
      return null;
    }
    for (int place = 0; place <= size(key); place++) {
      for (String edited : edits(key, key.offsetByCodePoints(0, place))) {
        if (byKey.containsKey(edited) && Math.max(size(key), size(edited)) >= MIN_EDIT) {
          String phrase = byKey.get(edited);
          found.add(listed.get(phrase));
          allowed |= doubtful.get(place) && !anyPair(words, phrase, (a, b) -> !isSlip(a, b));
        }
      }
    }
    return allowed && found.size() == 1 ? found.iterator().next() : null;
  }

  /** Tests each word that differs from the phrase's, or else the two keys, shorter first. */
  private boolean anyPair(List<String> words, String phrase, BiPredicate<String, String> test) {
    List<String> said = parts(words);
    List<String> entry = parts(Arrays.asList(phrase.split(" ")));
    if (said.size() != entry.size()) {
      said = Arrays.asList(String.join("", said));
      entry = Arrays.asList(String.join("", entry));
    }
    for (int word = 0; word < said.size(); word++) {
      String a = said.get(word);
      String b = entry.get(word);
      if (!a.equals(b) && (size(a) <= size(b) ? test.test(a, b) : test.test(b, a))) {
        return true;
      }
    }
    return false;
  }

  private List<String> parts(List<String> words) {
    return words.stream().map(hearing::part).filter(part -> !part.isEmpty()).collect(toList());
  }

  /** Whether two words that sound alike are names such as Daniel and Danielle. */
  private static boolean isLonger(String shorter, String longer) {
    return size(shorter) > 3 && longer.startsWith(shorter) && longer.matches(".*[ln]e");
  }

  /**
   * Whether two words that are one edit apart are one word misspelt, and not two names. Names
   * differ in their ending (Gabriel, Gabriela), in their first consonant (Jason, Mason) or, if they
   * are short, anywhere. A swap, an h or a vowel of a longer word hardly changes the sound.
   */
  private static boolean isSlip(String shorter, String longer) {
    StringBuilder changed = new StringBuilder();
    (shorter + longer)
        .codePoints()
        .filter(one -> count(shorter, one) != count(longer, one))
        .forEach(changed::appendCodePoint);
    String last = longer.substring(longer.length() - 1);
    boolean endsInVowel = shorter.matches(".*" + VOWEL) || last.matches(VOWEL);
    if (changed.length() > 0 && !shorter.endsWith(last) && endsInVowel) {
      return false;
    }
    return changed.toString().matches("h*")
        || (changed.toString().matches(VOWEL + "*") && size(longer) >= MIN_VOWEL_SLIP)
        || (shorter.startsWith(characterAt(longer, 0)) && size(longer) >= MIN_INNER_SLIP);
  }

  private static long count(String text, int character) {
    return text.codePoints().filter(one -> one == character).count();
  }

  /** The first phrase for each key, or {@link #AMBIGUOUS} where its phrases' values differ. */
  private Map<String, String> index(List<String> keysInOrder) {
    Map<String, String> index = new HashMap<>();
    Iterator<String> key = keysInOrder.iterator();
    for (String phrase : listed.keySet()) {
      index.merge(
          key.next(),
          phrase,
          (first, later) -> listed.get(later).equals(listed.get(first)) ? first : AMBIGUOUS);
    }
    index.remove("");
    return index;
  }

  /** Each edit at the index {@code at} that could give an entry's key. */
  private List<String> edits(String key, int at) {
    String head = key.substring(0, at);
    String here = characterAt(key, at);
    String rest = key.substring(at + here.length());
    List<String> edits = new ArrayList<>();
    if (!here.isEmpty()) {
      String next = characterAt(rest, 0);
      edits.add(head + rest);
      edits.add(head + next + here + rest.substring(next.length()));
    }
    int row = firstFrom(head + '\0', 0);
    while (row < keys.length && keys[row].startsWith(head)) {
      String start = head + characterAt(keys[row], at);
      edits.add(start + here + rest);
      edits.add(start + rest);
      row = firstFrom(start + Character.MAX_VALUE, row + 1);
    }
    return edits;
  }

  private int firstFrom(String least, int from) {
    int found = Arrays.binarySearch(keys, from, keys.length, least);
    return found >= 0 ? found : -found - 1;
  }

  private static String head(String key) {
    return key.substring(0, Math.min(HEAD, key.length()));
  }

  /** One code point, or nothing at the end. */
  private static String characterAt(String text, int at) {
    return at == text.length() ? "" : text.substring(at, text.offsetByCodePoints(at, 1));
  }

  private static int size(String text) {
    return text.codePointCount(0, text.length());
  }
}
