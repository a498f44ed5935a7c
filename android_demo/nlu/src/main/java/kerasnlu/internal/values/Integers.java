package kerasnlu.internal.values;

import static kerasnlu.internal.values.Tokens.isDigits;
import static kerasnlu.internal.values.Vocabulary.CARDINALS;
import static kerasnlu.internal.values.Vocabulary.SCALES;

/** Whole numbers: cardinals, ordinals and years. */
final class Integers {
  /** What a double holds exactly. */
  static final int MAX_DIGITS = 15;

  private Integers() {}

  /** Whether a number was found, and lies from {@code first} up to but not at {@code end}. */
  static boolean within(Long number, long first, long end) {
    return number != null && number >= first && number < end;
  }

  static Long digits(String token) {
    return token.length() <= MAX_DIGITS && isDigits(token) ? Long.valueOf(token) : null;
  }

  /** "7", "1,200", "twenty one", "a hundred and five", "3 million". */
  static Long cardinal(Tokens tokens) {
    long scale = 0;
    int place = 0;
    for (int index = 0; index < tokens.size(); index++) {
      if (SCALES.getOrDefault(tokens.get(index), 0L) > scale) {
        scale = SCALES.get(tokens.get(index));
        place = index;
      }
    }
    if (scale > 0) {
      return aroundScale(tokens.upTo(place), scale, tokens.from(place + 1));
    }
    Long first = CARDINALS.get(tokens.get(0));
    if (tokens.size() == 1) {
      return first == null ? groupedDigits(tokens.get(0)) : first;
    }
    Long units = CARDINALS.get(tokens.get(1));
    boolean isCompound = tokens.size() == 2 && within(first, 20, 100) && within(units, 1, 10);
    return isCompound ? first + units : null;
  }

  /** "3rd", "twenty first". */
  static Long ordinal(Tokens tokens) {
    if (tokens.from(1).are("th")) {
      return groupedDigits(tokens.get(0));
    }
    String last = Vocabulary.ORDINALS.get(tokens.get(-1));
    return last == null ? null : cardinal(tokens.upTo(-1).plus(Tokens.of(last)));
  }

  /** The last two digits of a year or a time: "oh five", "05", "forty five". */
  static Long digitPair(Tokens tokens) {
    if (tokens.upTo(-1).are("oh") || tokens.upTo(-1).are("zero")) {
      Long value = cardinal(tokens.from(1));
      return within(value, 0, 10) ? value : null;
    }
    if (isDigits(tokens.only())) {
      return tokens.only().length() == 2 ? digits(tokens.only()) : null;
    }
    Long value = cardinal(tokens);
    return within(value, 10, 100) ? value : null;
  }

  /** "nineteen oh five", "twenty thirty". Other pairs, such as "forty fifty", are not years. */
  static Long spokenYear(Tokens tokens) {
    Long century = CARDINALS.get(tokens.get(0));
    Long rest = within(century, 10, 21) ? digitPair(tokens.from(1)) : null;
    return rest == null ? null : 100 * century + rest;
  }

  /** "two fifty", "one oh five". */
  static Long spokenHundreds(Tokens tokens) {
    Long hundreds = CARDINALS.get(tokens.get(0));
    Long rest = within(hundreds, 1, 10) ? digitPair(tokens.from(1)) : null;
    return rest == null ? null : 100 * hundreds + rest;
  }

  private static Long groupedDigits(String token) {
    String[] groups = token.split(",", -1);
    if (groups.length > 1 && (groups[0].isEmpty() || groups[0].length() > 3)) {
      return null;
    }
    for (int index = 1; index < groups.length; index++) {
      if (groups[index].length() != 3 || token.startsWith("0")) {
        return null;
      }
    }
    return digits(String.join("", groups));
  }

  private static Long aroundScale(Tokens before, long scale, Tokens after) {
    Long count = before.isEmpty() || before.are("a") ? Long.valueOf(1) : cardinal(before);
    if (!within(count, 1, scale >= 1000 ? 1000 : 100)) {
      return null;
    }
    if (after.isEmpty()) {
      return count * scale;
    }
    Long rest = cardinal(after.get(0).equals("and") ? after.from(1) : after);
    return within(rest, 1, scale) ? count * scale + rest : null;
  }
}
