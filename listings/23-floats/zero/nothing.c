float nothing(void) { return 0.0f; }
