package kerasnlu.internal.values;

import static kerasnlu.internal.values.Tokens.isDigits;
import static kerasnlu.internal.values.Vocabulary.CARDINALS;
import static kerasnlu.internal.values.Vocabulary.EMAIL_SYMBOLS;
import static kerasnlu.internal.values.Vocabulary.HESITATIONS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import kerasnlu.internal.text.Word;

/** Email addresses and phone numbers, written or dictated. Both read words, not tokens. */
final class Contacts {
  private static final int SHORTEST_PHONE = 3; // an emergency number
  private static final int LONGEST_PHONE = 15; // the international limit
  private static final Pattern NAME_PART = Pattern.compile("[a-zA-Z0-9_+'-]+");
  private static final Pattern LABEL = Pattern.compile("[a-zA-Z0-9-]+");
  private static final Pattern LAST_LABEL = Pattern.compile("[a-zA-Z]{2,}");

  private Contacts() {}

  /** "sam.lee@example.com", "sam dot lee at example dot com". */
  static String email(List<Word> words) {
    Tokens chunks = unspaced(words).map(Contacts::withoutPunctuation).without(HESITATIONS);
    // In "about at example dot com", the first word is the name however it is spelled.
    while (chunks.size() > 1
        && Vocabulary.LEADING.contains(chunks.get(0))
        && !EMAIL_SYMBOLS.containsKey(chunks.get(1))) {
      chunks = chunks.from(1);
    }
    StringBuilder said = new StringBuilder();
    while (!chunks.isEmpty()) {
      int symbol = chunks.find(EMAIL_SYMBOLS.keySet());
      int end = symbol < 0 ? chunks.size() : symbol;
      String part = name(chunks.upTo(end));
      if (part == null) {
        return null;
      }
      said.append(part).append(EMAIL_SYMBOLS.getOrDefault(chunks.get(end), ""));
      chunks = chunks.from(end + 1);
    }
    String address = said.toString();
    address = address.endsWith(".") ? address.substring(0, address.length() - 1) : address;
    return isAddress(address) ? address : null;
  }

  /** The digits, after a "+" if one was said. */
  static String phone(List<Word> words) {
    Tokens kept =
        Tokens.of(words.stream().map(Lexer::lower).toArray(String[]::new))
            .without(HESITATIONS)
            .withoutLeading(Vocabulary.LEADING_PHONE)
            .withoutTrailing(Vocabulary.PAUSES);
    String prefix = kept.get(0).equals("+") || kept.get(0).equals("plus") ? "+" : "";
    kept = kept.from(prefix.length());
    if (!prefix.isEmpty() && kept.upTo(4).from(1).are("(", "0", ")")) {
      kept = kept.upTo(1).plus(kept.from(4)); // that 0 is dialled only inside the country
    }
    String number = dictatedDigits(kept);
    boolean isPhone =
        number != null && number.length() >= SHORTEST_PHONE && number.length() <= LONGEST_PHONE;
    return isPhone ? prefix + number : null;
  }

  private static Tokens unspaced(List<Word> words) {
    List<String> chunks = new ArrayList<>();
    for (int index = 0; index < words.size(); index++) {
      boolean touches = index > 0 && words.get(index - 1).end == words.get(index).start;
      chunks.add((touches ? chunks.remove(chunks.size() - 1) : "") + Lexer.lower(words.get(index)));
    }
    return new Tokens(chunks);
  }

  private static String withoutPunctuation(String chunk) {
    int end = chunk.length();
    while (end > 0 && ",!?".indexOf(chunk.charAt(end - 1)) >= 0) {
      end--;
    }
    return chunk.substring(0, end);
  }

  /** What stands between two symbols: one word, spelled letters, and digits at the end. */
  private static String name(Tokens chunks) {
    int spoken = chunks.from(1).find(CARDINALS.keySet());
    int end = spoken < 0 ? chunks.size() : spoken + 1;
    int wholeWords = 0;
    for (String chunk : chunks.upTo(end)) {
      wholeWords += chunk.length() > 1 && !isDigits(chunk) ? 1 : 0;
    }
    String number = dictatedDigits(chunks.from(end));
    // "sam lee" may be samlee or sam.lee, and "sam oh one" samoh1 or sam01.
    return number == null || wholeWords > 1 ? null : String.join("", chunks.upTo(end)) + number;
  }

  private static boolean isAddress(String address) {
    String[] halves = address.split("@", 2);
    if (halves.length < 2) {
      return false;
    }
    Tokens labels = Tokens.of(halves[1].split("\\.", -1));
    return allMatch(Tokens.of(halves[0].split("\\.", -1)), NAME_PART)
        && allMatch(labels, LABEL)
        && labels.size() > 1
        && allMatch(labels.from(-1), LAST_LABEL);
  }

  private static boolean allMatch(Tokens parts, Pattern pattern) {
    for (String part : parts) {
      if (!pattern.matcher(part).matches()) {
        return false;
      }
    }
    return true;
  }

  /** "555-0102", "oh seven double five", "eight hundred", "twenty two ninety nine". */
  private static String dictatedDigits(Tokens words) {
    StringBuilder number = new StringBuilder();
    int repeats = 1;
    long previous = 0; // the value of the word before, if it was a number in words
    for (int index = 0; index < words.size(); index++) {
      String word = words.get(index);
      Long value = word.equals("oh") || word.equals("o") ? Long.valueOf(0) : CARDINALS.get(word);
      if (value != null || isDigits(word)) {
        String said = value == null ? word : value.toString();
        if (repeats > 1 && said.length() > 1) {
          return null;
        }
        if (previous >= 20 && repeats == 1 && Integers.within(value, 1, 10)) {
          number.setLength(number.length() - 1);
        }
        Collections.nCopies(repeats, said).forEach(number::append);
        repeats = 1;
      } else if (repeats > 1) {
        return null;
      } else if (Vocabulary.REPEATS.containsKey(word)) {
        repeats = Vocabulary.REPEATS.get(word).intValue();
      } else if ((word.equals("hundred") || word.equals("thousand")) && previous > 0) {
        if (CARDINALS.getOrDefault(words.get(index + 1), 0L) >= 10) {
          return null; // "five hundred twelve" may be 512 or 50012
        }
        number.append(Vocabulary.SCALES.get(word).toString().substring(1));
      } else if (!Vocabulary.PHONE_SEPARATORS.contains(word)) {
        return null;
      }
      if (!word.equals("-")) { // which joins the halves of "twenty-two"
        previous = value == null ? 0 : value;
      }
    }
    return repeats == 1 ? number.toString() : null;
  }
}
