/**
 * From each word's scores to slots. Its classes are public only so that the parser can reach them,
 * and may change in any release.
 */
package kerasnlu.internal.decoding;
