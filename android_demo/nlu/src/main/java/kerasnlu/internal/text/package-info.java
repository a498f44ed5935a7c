/**
 * From a string to words, pieces and list matches. Its classes are public only so that the parser
 * can reach them, and may change in any release.
 */
package kerasnlu.internal.text;
