/**
 * Typed slot values in English: "an hour and a half" is 5400. This is a port of {@code
 * keras_nlu/runtime/values}, rule for rule. A rule reads all of its tokens, or returns null.
 */
package kerasnlu.internal.values;
