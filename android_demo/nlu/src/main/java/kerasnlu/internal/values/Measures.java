package kerasnlu.internal.values;

import static java.util.Collections.singleton;
import static kerasnlu.internal.values.Quantities.signed;
import static kerasnlu.internal.values.Vocabulary.TEMPERATURE_UNITS;

import java.util.Set;

/** The slot types whose value is the number that was said. */
final class Measures {
  private Measures() {}

  static Double number(Tokens said) {
    boolean isThousands = said.size() > 1 && Vocabulary.THOUSANDS.contains(said.get(-1));
    Tokens tokens = isThousands ? said.upTo(-1).plus(Tokens.of("thousand")) : said;
    Double value = amount(tokens);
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
      return amount(tokens.upTo(-1));
    }
    if (tokens.has("%")) {
      return signed(withoutUnit(tokens, singleton("%")));
    }
    Double share = Quantities.fraction(tokens);
    return share == null ? signed(tokens) : Double.valueOf(100 * share);
  }

  static Double temperature(Tokens withUnits) {
    Tokens tokens = withUnits.withoutTrailing(TEMPERATURE_UNITS);
    Long sign = Vocabulary.TEMPERATURE_SIGNS.get(tokens.get(-1));
    if (sign == null) {
      return amount(withoutUnit(tokens, TEMPERATURE_UNITS));
    }
    Double value = Quantities.unsigned(tokens.upTo(-1).withoutTrailing(TEMPERATURE_UNITS));
    return value == null ? null : sign * value;
  }

  private static Double amount(Tokens tokens) {
    Double value = signed(tokens);
    Long hundreds = value == null ? Integers.spokenHundreds(tokens) : null;
    return hundreds == null ? value : Double.valueOf(hundreds);
  }

  /** "21 degrees and a half" as "21 and a half". */
  private static Tokens withoutUnit(Tokens tokens, Set<String> units) {
    if (!tokens.upTo(-1).from(-2).are("and", "a")) {
      return tokens;
    }
    Tokens whole = tokens.upTo(-3).withoutTrailing(units);
    return (whole.are("a") ? Tokens.of("one") : whole).plus(tokens.from(-3));
  }
}
