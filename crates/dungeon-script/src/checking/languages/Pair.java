package javafx.util;

import java.util.AbstractMap;

/** LeetCode has this class of JavaFX, which a JDK lacks. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    public Pair(K key, V value) {
        super(key, value);
    }
}
