define void @barrier() {
  fence seq_cst
  ret void
}
