int count;
int *counter(void) { return &count; }
