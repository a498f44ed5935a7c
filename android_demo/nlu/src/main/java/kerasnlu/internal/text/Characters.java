package kerasnlu.internal.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Splits and folds text by the tables that a model carries, so that neither the device's Unicode
 * version nor its locale matters.
 */
public final class Characters {
  private static final char LETTER = 'L';
  private static final char MARK = 'M';
  private static final char DIGIT = 'D';
  private static final char SYMBOL = 'S';
  private static final char UNSPACED = 'U';
  private static final char INVISIBLE = 'I';
  private static final char SPACE = ' ';
  private static final int ASCII = 128;

  private final int[] starts;
  private final String classes;
  private final Map<Integer, String> foldings;
  private final char[] asciiClasses = new char[ASCII];

  /**
   * @param starts the first code point of each run of one class, ascending from 0
   * @param classes the class of each run
   * @param foldings what each code point that changes becomes
   */
  public Characters(int[] starts, String classes, Map<Integer, String> foldings) {
    this.starts = starts;
    this.classes = classes;
    this.foldings = foldings;
    for (int code = 0; code < ASCII; code++) {
      asciiClasses[code] = lookUp(code);
    }
  }

  public List<Word> words(String text) {
    List<Word> words = new ArrayList<>();
    for (Word word = nextWord(text, 0); word != null; word = nextWord(text, word.end)) {
      words.add(word);
    }
    return words;
  }

  /**
   * The first word at or after {@code from}, or null. A word is a run of letters, a run of digits,
   * a symbol or one character of an unspaced script, with any marks that follow.
   */
  Word nextWord(String text, int from) {
    int start = from;
    while (start < text.length()) {
      int code = text.codePointAt(start);
      int end = start + Character.charCount(code);
      switch (classOf(code)) {
        case LETTER:
          return word(text, start, skipLetters(text, end));
        case DIGIT:
          return word(text, start, skip(text, skip(text, end, DIGIT), MARK));
        case SYMBOL:
        case UNSPACED:
          return word(text, start, skip(text, end, MARK));
        default:
          start = end;
      }
    }
    return null;
  }

  /** A run of words without its invisible characters, and with one space for each run of spaces. */
  public String visible(String words) {
    StringBuilder kept = new StringBuilder(words.length());
    boolean spaced = false;
    for (int at = 0; at < words.length(); ) {
      int code = words.codePointAt(at);
      at += Character.charCount(code);
      char kind = classOf(code);
      if (kind == SPACE) {
        spaced = true;
      } else if (kind != INVISIBLE) {
        kept.append(spaced ? " " : "").appendCodePoint(code);
        spaced = false;
      }
    }
    return kept.toString();
  }

  public boolean isSymbol(String word) {
    return !word.isEmpty() && classOf(word.codePointAt(0)) == SYMBOL;
  }

  String fold(int code) {
    return foldings.getOrDefault(code, new String(Character.toChars(code)));
  }

  private Word word(String text, int start, int end) {
    StringBuilder folded = new StringBuilder(end - start);
    for (int at = start; at < end; ) {
      int code = text.codePointAt(at);
      at += Character.charCount(code);
      String folding = foldings.get(code);
      if (folding == null) {
        folded.appendCodePoint(code);
      } else {
        folded.append(folding);
      }
    }
    return new Word(folded.toString(), start, end);
  }

  /** Invisible characters (soft hyphens, joiners) are in a word only if it goes on after them. */
  private int skipLetters(String text, int from) {
    int end = from;
    for (int at = from; at < text.length(); ) {
      int code = text.codePointAt(at);
      at += Character.charCount(code);
      char kind = classOf(code);
      if (kind == LETTER || kind == MARK) {
        end = at;
      } else if (kind != INVISIBLE) {
        break;
      }
    }
    return end;
  }

  private int skip(String text, int from, char kind) {
    int end = from;
    while (end < text.length() && classOf(text.codePointAt(end)) == kind) {
      end = text.offsetByCodePoints(end, 1);
    }
    return end;
  }

  private char classOf(int code) {
    return code < ASCII ? asciiClasses[code] : lookUp(code);
  }

  private char lookUp(int code) {
    int found = Arrays.binarySearch(starts, code);
    return classes.charAt(found >= 0 ? found : -found - 2);
  }
}
