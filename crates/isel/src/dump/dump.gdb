# Run once the compiler has stopped at its first function. $dump is SelectionDAG::dump, and
# `arguments` copies the first three arguments of the current call to $first, $second and $third.
# There is no debug information, so every function is called by its mangled name, through a cast.
delete

# MachineFunction::getName returns a StringRef, which begins with a pointer to a C string.
define note_function
  arguments
  printf "\nisel:function %s\n", ((char *(*)(void *)) &_ZNK4llvm15MachineFunction7getNameEv)($second)
end
note_function

break _ZN4llvm16SelectionDAGISel20runOnMachineFunctionERNS_15MachineFunctionE
commands
  silent
  note_function
  continue
end

# The selector begins by sorting its DAG, and that call is where the DAG's address is in reach.
break _ZN4llvm12SelectionDAG22AssignTopologicalOrderEv
set $sort = $bpnum
disable $sort
commands
  silent
  arguments
  printf "\nisel:dag\n"
  call ((void (*)(void *, int)) $dump)($first, 0)
  continue
end

break _ZN4llvm16SelectionDAGISel22DoInstructionSelectionEv
commands
  silent
  enable once $sort
  continue
end

# The block is first passed as an argument afterwards, when it is scheduled.
break _ZN4llvm18ScheduleDAGSDNodes3RunEPNS_12SelectionDAGEPNS_17MachineBasicBlockE
commands
  silent
  arguments
  printf "\nisel:block %s\n", ((char *(*)(void *)) &_ZNK4llvm17MachineBasicBlock7getNameEv)($third)
  set $errs = ((void *(*)(void)) &_ZN4llvm4errsEv)()
  call ((void (*)(void *, void *, int)) &_ZNK4llvm17MachineBasicBlock14printAsOperandERNS_11raw_ostreamEb)($third, $errs, 0)
  continue
end

continue
