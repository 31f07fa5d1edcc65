include "toy07.td"

// Define BSEQ, BSLT and BSGT here.
