package kerasnlu.internal.values;

import static kerasnlu.internal.values.Integers.cardinal;
import static kerasnlu.internal.values.Integers.digits;
import static kerasnlu.internal.values.Integers.within;

/** Numbers that may have a sign, decimals or a fraction. */
final class Quantities {
  private Quantities() {}

  static Double signed(Tokens tokens) {
    Long sign = Vocabulary.SIGNS.get(tokens.get(0));
    if (sign == null) {
      return unsigned(tokens);
    }
    Double value = unsigned(tokens.from(1));
    return value == null ? null : sign * value;
  }

  /** "a", "twelve", "2.5", "one and a half", "half a", "two point five million". */
  static Double unsigned(Tokens tokens) {
    Long whole = tokens.are("a") ? Long.valueOf(1) : cardinal(tokens);
    if (whole != null) {
      return whole.doubleValue();
    }
    Long scale = Vocabulary.SCALES.get(tokens.get(-1));
    if (scale == null) {
      return broken(tokens);
    }
    Double count = broken(tokens.upTo(-1));
    return count != null && count < 1000 ? count * scale : null;
  }

  /** A fraction below one: "half", "a third", "3/4", "three quarters of a". */
  static Double fraction(Tokens linked) {
    Tokens tokens = linked.withoutLast("a").withoutLast("of");
    String[] parts = tokens.only().split("/", 2);
    if (parts.length == 2) {
      return proper(digits(parts[0]), digits(parts[1]));
    }
    boolean isOne = tokens.upTo(-1).are("a") || Vocabulary.LONE_FRACTIONS.contains(tokens.only());
    Long numerator = isOne ? Long.valueOf(1) : cardinal(tokens.upTo(-1));
    return proper(numerator, Vocabulary.DENOMINATORS.get(tokens.get(-1)));
  }

  private static Double proper(Long numerator, Long denominator) {
    boolean isProper = denominator != null && within(numerator, 1, denominator);
    return isProper ? numerator.doubleValue() / denominator : null;
  }

  /** A number that is said with decimals or a fraction. */
  private static Double broken(Tokens tokens) {
    String[] parts = tokens.only().split("\\.", 2);
    if (parts.length == 2) {
      return decimal(cardinal(Tokens.of(parts[0])), parts[1]);
    }
    int point = tokens.indexOf("point");
    if (point >= 0) {
      Tokens before = tokens.upTo(point);
      Long whole = before.isEmpty() || before.are("oh") ? Long.valueOf(0) : cardinal(before);
      return decimal(whole, spokenDigits(tokens.from(point + 1)));
    }
    int and = tokens.lastIndexOf("and");
    if (and >= 0) {
      return mixed(tokens.upTo(and), tokens.from(and + 1));
    }
    if (tokens.size() == 2 && tokens.get(1).contains("/")) {
      return mixed(tokens.upTo(1), tokens.from(1));
    }
    return fraction(tokens);
  }

  private static Double mixed(Tokens before, Tokens after) {
    Long whole = cardinal(before);
    Double part = fraction(after);
    if (whole == null || part == null) {
      return null;
    }
    Long scale = Vocabulary.SCALES.get(before.get(-1));
    if (scale == null) {
      return whole + part;
    }
    // "a million and a half" adds half a million, but "a hundred and a half" could be 100.5.
    if (scale == 100 || before.upTo(-1).find(Vocabulary.SCALES.keySet()) >= 0) {
      return null;
    }
    return whole + part * scale;
  }

  private static Double decimal(Long whole, String decimals) {
    if (whole == null || !Tokens.isDigits(decimals)) {
      return null;
    }
    String significant = whole == 0 ? decimals : whole + decimals;
    return significant.length() > Integers.MAX_DIGITS
        ? null
        : Double.valueOf(whole + "." + decimals);
  }

  /** What follows "point": "one four", "oh five", "twenty five", "25". */
  private static String spokenDigits(Tokens tokens) {
    Long pair = Integers.digitPair(tokens);
    if (pair != null) {
      return (pair < 10 ? "0" : "") + pair;
    }
    StringBuilder spoken = new StringBuilder();
    for (String token : tokens) {
      Long digit = token.equals("oh") ? Long.valueOf(0) : Vocabulary.CARDINALS.get(token);
      spoken.append(within(digit, 0, 10) ? digit.toString() : token);
    }
    return spoken.toString();
  }
}
