package kerasnlu;

/** What the network makes of an utterance. */
final class Scores {
  /** Each intent's probability. */
  final float[] intents;

  /** Each tag's probability, {@code [word][tag]}. */
  final float[][] tags;

  final float inScope;

  Scores(float[] intents, float[][] tags, float inScope) {
    this.intents = intents;
    this.tags = tags;
    this.inScope = inScope;
  }
}
