<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/hyarc/Hyarc/toolbox">
    <file>CompositeHybridSystem.m</file>
    <file>HybridSolverConfig.m</file>
    <file>HybridSubsystem.m</file>
    <file>HybridSubsystemBuilder.m</file>
    <file>HybridSystem.m</file>
    <file>HybridSystemBuilder.m</file>
    <file>hybrid.Priority.m</file>
    <file>hybrid.convertToSubsystem.m</file>
    <file>hybrid.examples.BouncingBall.m</file>
    <file>hybrid.examples.BouncingBallSubsystem.m</file>
    <file>hybrid.subsystems.ContinuousSubsystem.m</file>
    <file>hybrid.subsystems.LinearContinuousSubsystem.m</file>
    <file>hybrid.subsystems.MemorylessSubsystem.m</file>
    <file>hybrid.subsystems.SwitchSubsystem.m</file>
    <file>hybrid.subsystems.ZeroOrderHold.m</file>
    <file>hyarc_block.m</file>
  </gresource>
</gresources>
