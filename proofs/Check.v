(* Pins the type of each theorem to its statement, and prints what the theorem assumes.
   Nothing is imported, and a full name cannot be masked. scripts/check-proofs.sh runs this file. *)

Require Counterdice.Proofs.ClassificationProof.
Definition classification : Counterdice.Statements.Classification.classification :=
  Counterdice.Proofs.ClassificationProof.classification_holds.
Print Assumptions classification.

Require Counterdice.Proofs.CappedProof.
Definition capped_classification : Counterdice.Statements.Capped.capped_classification :=
  Counterdice.Proofs.CappedProof.capped_classification_holds.
Print Assumptions capped_classification.

Require Counterdice.Proofs.CollectivesProof.
Definition collectives_any : Counterdice.Statements.Collectives.collectives_any :=
  Counterdice.Proofs.CollectivesProof.collectives_any_holds.
Print Assumptions collectives_any.
Definition collectives_0 : Counterdice.Statements.Collectives.collectives_0 :=
  Counterdice.Proofs.CollectivesProof.collectives_0_holds.
Print Assumptions collectives_0.
Definition collectives_1_corrected : Counterdice.Statements.Collectives.collectives_1_corrected :=
  Counterdice.Proofs.CollectivesProof.collectives_1_corrected_holds.
Print Assumptions collectives_1_corrected.

Require Counterdice.Proofs.NaturalProof.
Definition natural_0 : Counterdice.Statements.Collectives.natural_0 :=
  Counterdice.Proofs.NaturalProof.natural_0_holds.
Print Assumptions natural_0.
Definition natural_1_corrected : Counterdice.Statements.Collectives.natural_1_corrected :=
  Counterdice.Proofs.NaturalProof.natural_1_corrected_holds.
Print Assumptions natural_1_corrected.

Require Counterdice.Proofs.LeastAdvantageProof.
Definition least_advantage_palindrome :
    Counterdice.Statements.LeastAdvantage.least_advantage_palindrome :=
  Counterdice.Proofs.LeastAdvantageProof.least_advantage_palindrome_holds.
Print Assumptions least_advantage_palindrome.
Definition least_advantage_lower_bound :
    Counterdice.Statements.LeastAdvantage.least_advantage_lower_bound :=
  Counterdice.Proofs.LeastAdvantageProof.least_advantage_lower_bound_holds.
Print Assumptions least_advantage_lower_bound.
Definition least_advantage_even :
    Counterdice.Statements.LeastAdvantage.least_advantage_even :=
  Counterdice.Proofs.LeastAdvantageProof.least_advantage_even_holds.
Print Assumptions least_advantage_even.
Definition least_advantage_odd :
    Counterdice.Statements.LeastAdvantage.least_advantage_odd :=
  Counterdice.Proofs.LeastAdvantageProof.least_advantage_odd_holds.
Print Assumptions least_advantage_odd.
Definition least_advantage_natural :
    Counterdice.Statements.LeastAdvantage.least_advantage_natural :=
  Counterdice.Proofs.LeastAdvantageProof.least_advantage_natural_holds.
Print Assumptions least_advantage_natural.
Definition least_advantage_large_sums :
    Counterdice.Statements.LeastAdvantage.least_advantage_large_sums :=
  Counterdice.Proofs.LeastAdvantageProof.least_advantage_large_sums_holds.
Print Assumptions least_advantage_large_sums.
Definition least_advantage_threshold :
    Counterdice.Statements.LeastAdvantage.least_advantage_threshold :=
  Counterdice.Proofs.LeastAdvantageProof.least_advantage_threshold_holds.
Print Assumptions least_advantage_threshold.
Definition least_advantage_spaced :
    Counterdice.Statements.LeastAdvantage.least_advantage_spaced :=
  Counterdice.Proofs.LeastAdvantageProof.least_advantage_spaced_holds.
Print Assumptions least_advantage_spaced.

Require Counterdice.Proofs.GreatestProof.
Definition greatest_advantage : Counterdice.Statements.GreatestAdvantage.greatest_advantage :=
  Counterdice.Proofs.GreatestProof.greatest_advantage_holds.
Print Assumptions greatest_advantage.

Require Counterdice.Proofs.ChampionProof.
Definition champion : Counterdice.Statements.Champion.champion :=
  Counterdice.Proofs.ChampionProof.champion_holds.
Print Assumptions champion.

Require Counterdice.Proofs.RealFacesProof.
Definition real_faces : Counterdice.Statements.RealFaces.real_faces :=
  Counterdice.Proofs.RealFacesProof.real_faces_holds.
Print Assumptions real_faces.

Require Counterdice.Proofs.DaresProof.
Definition dares_closed_form : Counterdice.Statements.Dares.dares_closed_form :=
  Counterdice.Proofs.DaresProof.dares_closed_form_holds.
Print Assumptions dares_closed_form.
Definition dares_theorem_1 : Counterdice.Statements.Dares.dares_theorem_1 :=
  Counterdice.Proofs.DaresProof.dares_theorem_1_holds.
Print Assumptions dares_theorem_1.

Require Counterdice.Proofs.CandyProof.
Definition candy_3n_2 : Counterdice.Statements.Candy.candy_3n_2 :=
  Counterdice.Proofs.CandyProof.candy_3n_2_holds.
Print Assumptions candy_3n_2.

Require Counterdice.Proofs.BoxesProof.
Definition counting_by_boxes : Counterdice.Statements.Boxes.counting_by_boxes :=
  Counterdice.Proofs.BoxesProof.counting_by_boxes_holds.
Print Assumptions counting_by_boxes.

Require Counterdice.Proofs.HistogramProof.
Definition proved_counter : Counterdice.Statements.ProvedCounter.proved_counter :=
  Counterdice.Proofs.HistogramProof.proved_counter_holds.
Print Assumptions proved_counter.

Require Counterdice.Proofs.SmallTablesProof.
Definition six_21 : Counterdice.Statements.SmallTables.six_21 :=
  Counterdice.Proofs.SmallTablesProof.six_21_holds.
Print Assumptions six_21.
Definition six_21_from_1 : Counterdice.Statements.SmallTables.six_21_from_1 :=
  Counterdice.Proofs.SmallTablesProof.six_21_from_1_holds.
Print Assumptions six_21_from_1.
Definition six_21_proper : Counterdice.Statements.SmallTables.six_21_proper :=
  Counterdice.Proofs.SmallTablesProof.six_21_proper_holds.
Print Assumptions six_21_proper.
Definition four_10_from_minus_1 : Counterdice.Statements.SmallTables.four_10_from_minus_1 :=
  Counterdice.Proofs.SmallTablesProof.four_10_from_minus_1_holds.
Print Assumptions four_10_from_minus_1.
