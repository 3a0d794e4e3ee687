(* Extracts the function of the theorem to counter.ml. Every integer becomes one of Zarith's, which
   have no greatest value. Two comparisons are added to Coq's own table, for speed. *)
Require Import ZArith ExtrOcamlBasic ExtrOcamlZBigInt.
From Counterdice Require Histogram ProvedCounter HistogramProof.

Definition theorem : ProvedCounter.proved_counter := HistogramProof.proved_counter_holds.
Print Assumptions theorem.

Extract Inlined Constant Z.leb => "Big_int_Z.le_big_int".
Extract Inlined Constant Z.ltb => "Big_int_Z.lt_big_int".
Extraction "counter.ml" Histogram.histogram.
