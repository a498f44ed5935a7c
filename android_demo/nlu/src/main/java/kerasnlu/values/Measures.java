package kerasnlu.values;

import static kerasnlu.values.Quantities.signed;
import static kerasnlu.values.Vocabulary.TEMPERATURE_UNITS;

/** The slot types whose value is the number that was said. */
final class Measures {
  private Measures() {}

  static Double number(Tokens tokens) {
    Double value = signed(tokens);
    Long year = value == null ? Integers.spokenYear(tokens) : null;
    return year == null ? value : Double.valueOf(year);
  }

  /** "third", "the third one", or a plain "3". */
  static Long position(Tokens tokens) {
    Long value = Integers.ordinal(tokens.withoutLast("one"));
    return value == null ? Integers.cardinal(tokens) : value;
  }

  /** "half" is 50, but "half a percent" is 0.5. */
  static Double percentage(Tokens tokens) {
    if (tokens.get(-1).equals("%")) {
      return signed(tokens.upTo(-1));
    }
    Double share = Quantities.fraction(tokens);
    return share == null ? signed(tokens) : Double.valueOf(100 * share);
  }

  static Double temperature(Tokens withUnits) {
    Tokens tokens = withUnits.withoutTrailing(TEMPERATURE_UNITS);
    Long sign = Vocabulary.TEMPERATURE_SIGNS.get(tokens.get(-1));
    if (sign == null) {
      return signed(tokens);
    }
    Double value = Quantities.unsigned(tokens.upTo(-1).withoutTrailing(TEMPERATURE_UNITS));
    return value == null ? null : sign * value;
  }
}
