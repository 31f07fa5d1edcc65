// These cases go in the switch of LowerOperation, which has Op, DAG and DL.
