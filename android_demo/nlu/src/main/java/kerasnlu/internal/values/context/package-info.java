/**
 * What the rest of a request adds to a slot's value. This is a port of {@code
 * keras_nlu/runtime/values/context}, rule for rule.
 */
package kerasnlu.internal.values.context;
