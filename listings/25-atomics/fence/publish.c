void publish(int *data, int *ready, int value) {
  *data = value;
  __atomic_store_n(ready, 1, __ATOMIC_RELEASE);
}
