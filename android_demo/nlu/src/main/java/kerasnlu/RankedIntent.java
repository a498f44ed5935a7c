package kerasnlu;

/** An intent with its probability. */
public final class RankedIntent {
  public final String name;
  public final double probability;

  RankedIntent(String name, double probability) {
    this.name = name;
    this.probability = probability;
  }

  @Override
  public String toString() {
    return name + " (" + probability + ")";
  }
}
