package kerasnlu.internal.decoding;

/** Turns a probability into a chance of being right: sigmoid(slope * logit(p) + offset). */
public final class Calibration {
  private final double slope;
  private final double offset;

  public Calibration(double slope, double offset) {
    this.slope = slope;
    this.offset = offset;
  }

  public double apply(double probability) {
    double odds = (probability + 1e-9) / (Math.max(1 - probability, 0) + 1e-5);
    return 1 / (1 + Math.pow(odds, -slope) * Math.exp(-offset));
  }
}
