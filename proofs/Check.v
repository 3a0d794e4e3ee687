(* Pins the type of each theorem to its statement, and prints what the theorem assumes.
   Nothing is imported, and a full name cannot be masked. scripts/check-proofs.sh runs this file. *)

Require Counterdice.Proofs.ClassificationProof.
Definition classification : Counterdice.Statements.Classification.classification :=
  Counterdice.Proofs.ClassificationProof.classification_holds.
Print Assumptions classification.

Require Counterdice.Proofs.DaresProof.
Definition dares : Counterdice.Statements.Dares.dares :=
  Counterdice.Proofs.DaresProof.dares_holds.
Print Assumptions dares.
