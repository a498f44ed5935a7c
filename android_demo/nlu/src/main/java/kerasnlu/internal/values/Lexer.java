package kerasnlu.internal.values;

import static kerasnlu.internal.values.Tokens.isDigits;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import kerasnlu.internal.text.Word;

/** Turns a slot's words into the tokens that the rules read. Only this step looks at offsets. */
public final class Lexer {
  private static final List<String> INSIDE_NUMERALS = Arrays.asList(":", ".", ",", "/", "-");
  private static final char FRACTION_SLASH = '\u2044'; // what folding puts in a vulgar fraction

  private Lexer() {}

  /** Numerals such as "1,200" and "7:30" made whole, noise dropped and phrases rewritten. */
  public static Tokens tokenize(List<Word> words) {
    return rewritten(withoutNoise(joined(words)));
  }

  private static List<String> joined(List<Word> words) {
    List<String> tokens = new ArrayList<>();
    for (int index = 0; index < words.size(); index++) {
      String word = lower(words.get(index));
      if (!INSIDE_NUMERALS.contains(word)) {
        tokens.add(word.replace(FRACTION_SLASH, '/'));
        continue;
      }
      String before = neighbour(words, index, index - 1);
      String after = neighbour(words, index, index + 1);
      if (isDigits(after) && isDigits(before)) {
        tokens.add(tokens.remove(tokens.size() - 1) + word + after);
        index++;
      } else if (word.equals(".") && isDigits(after) && !isLetters(before) && !before.equals(".")) {
        tokens.add("0." + after);
        index++;
      } else if (word.equals("-") && !after.isEmpty() && before.isEmpty()) {
        tokens.add("minus");
      } else if (!word.equals("-") || !isHyphen(before, after)) {
        tokens.add(word);
      }
    }
    return tokens;
  }

  /** The word that touches this one, or "". A colon needn't touch: corpora write "7 : 30". */
  private static String neighbour(List<Word> words, int index, int other) {
    if (other < 0 || other == words.size()) {
      return "";
    }
    boolean touches =
        words.get(Math.min(index, other)).end == words.get(Math.max(index, other)).start;
    return touches || words.get(index).folded.equals(":") ? lower(words.get(other)) : "";
  }

  /** True in "twenty-five", "10-minute" and "mar-2031", but not in "5pm-6pm" or "mon-fri". */
  private static boolean isHyphen(String before, String after) {
    List<String> both = Arrays.asList(before, after);
    if (Vocabulary.WEEKDAYS.keySet().containsAll(both)
        || Vocabulary.MONTHS.keySet().containsAll(both)
        || before.equals("am")
        || before.equals("pm")) {
      return false;
    }
    return isAll(before, Character::isLetterOrDigit)
        && (isLetters(after) || Vocabulary.MONTHS.containsKey(before));
  }

  /** A pause is kept, as a comma, only between two numbers: "twenty, five" is not 25. */
  private static Tokens withoutNoise(List<String> tokens) {
    List<String> kept = new ArrayList<>();
    boolean paused = false;
    for (String token : tokens) {
      if (Vocabulary.PAUSES.contains(token)) {
        paused = true;
      } else if (!Vocabulary.IGNORED.contains(token)) {
        if (paused && !kept.isEmpty() && isCount(kept.get(kept.size() - 1)) && isCount(token)) {
          kept.add(",");
        }
        kept.add(token);
        paused = false;
      }
    }
    return new Tokens(kept);
  }

  private static Tokens rewritten(Tokens tokens) {
    List<String> result = new ArrayList<>();
    for (int index = 0; index < tokens.size(); ) {
      Vocabulary.Rewrite rewrite = Vocabulary.longestRewrite(tokens.from(index));
      if (rewrite == null) {
        result.add(tokens.get(index++));
      } else {
        rewrite.replacement.forEach(result::add);
        index += rewrite.phrase.size();
      }
    }
    return new Tokens(result);
  }

  public static boolean isCount(String token) {
    return (!token.isEmpty() && isDigits(token.substring(0, 1)))
        || Vocabulary.CARDINALS.containsKey(token);
  }

  private static boolean isLetters(String word) {
    return isAll(word, Character::isLetter);
  }

  private static boolean isAll(String word, IntPredicate kind) {
    return !word.isEmpty() && word.codePoints().allMatch(kind);
  }

  /** A cased model's words keep their capitals. */
  public static String lower(Word word) {
    return word.folded.toLowerCase(Locale.ROOT);
  }
}
