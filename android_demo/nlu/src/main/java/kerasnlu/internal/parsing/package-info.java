/**
 * A model's assets, and the steps of a parse that draw on several of them. Its classes are public
 * only so that the parser can reach them, and may change in any release.
 */
package kerasnlu.internal.parsing;
