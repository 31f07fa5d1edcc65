include "relaxed.td"
