package kerasnlu;

/** Turns a probability into a chance of being right: sigmoid(slope * logit(p) + offset). */
final class Calibration {
  private final double slope;
  private final double offset;

  Calibration(double slope, double offset) {
    this.slope = slope;
    this.offset = offset;
  }

  double apply(double probability) {
    double odds = (probability + 1e-9) / (Math.max(1 - probability, 0) + 1e-5);
    return 1 / (1 + Math.pow(odds, -slope) * Math.exp(-offset));
  }
}
