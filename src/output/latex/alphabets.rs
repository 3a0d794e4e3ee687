//! The characters beyond ASCII that LaTeX can set without a package.

use unicode_normalization::UnicodeNormalization;

use super::phrase::Mode;

/// In these lists, each entry is a character and then its code.
const TEXT: &str = r"ß\ss æ\ae Æ\AE œ\oe Œ\OE ø\o Ø\O ł\l Ł\L ı\i ȷ\j ¡\textexclamdown
    ¿\textquestiondown £\pounds §\S ¶\P †\dag ‡\ddag ©\copyright …\dots –\textendash —\textemdash
    ‘\textquoteleft ’\textquoteright “\textquotedblleft ”\textquotedblright ‐- ‑-";

const GREEK: &str = r"α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta
    ϑ\vartheta ι\iota κ\kappa λ\lambda μ\mu µ\mu ν\nu ξ\xi ο{o} π\pi ϖ\varpi ρ\rho ϱ\varrho σ\sigma
    ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega Α\mathrm{A} Β\mathrm{B} Γ\Gamma
    Δ\Delta Ε\mathrm{E} Ζ\mathrm{Z} Η\mathrm{H} Θ\Theta Ι\mathrm{I} Κ\mathrm{K} Λ\Lambda Μ\mathrm{M}
    Ν\mathrm{N} Ξ\Xi Ο\mathrm{O} Π\Pi Ρ\mathrm{P} Σ\Sigma Τ\mathrm{T} Υ\Upsilon Φ\Phi Χ\mathrm{X}
    Ψ\Psi Ω\Omega";

const SIGNS: &str = r"−- ±\pm ∓\mp ×\times ÷\div ·\cdot ⋅\cdot ∙\bullet •\bullet ∘\circ ∗\ast ⋆\star
    ∕/ ⁄/ ≤\leq ≥\geq ⩽\leq ⩾\geq ≦\leq ≧\geq ≠\neq ≈\approx ≡\equiv ∼\sim ≃\simeq ≅\cong ≍\asymp
    ≐\doteq ≔:= ∝\propto ≪\ll ≫\gg ≺\prec ≻\succ ⪯\preceq ⪰\succeq ≼\preceq ≽\succeq ∣\mid
    ∥\parallel ‖\Vert ⊥\perp ⊤\top ⊢\vdash ⊣\dashv ⊨\models ∈\in ∉\notin ∋\ni ⊂\subset ⊃\supset
    ⊆\subseteq ⊇\supseteq ⊑\sqsubseteq ⊒\sqsupseteq ∪\cup ∩\cap ⊔\sqcup ⊓\sqcap ⊎\uplus ∖\setminus
    ∅\emptyset ∀\forall ∃\exists ¬\neg ∧\wedge ∨\vee ⊕\oplus ⊖\ominus ⊗\otimes ⊘\oslash ⊙\odot ≀\wr
    ∑\sum ∏\prod ∐\coprod ⋃\bigcup ⋂\bigcap ⋀\bigwedge ⋁\bigvee ∫\int ∮\oint ∂\partial ∇\nabla
    ∆\Delta √\surd ∞\infty ℓ\ell ℵ\aleph ℏ\hbar ℘\wp ℜ\Re ℑ\Im ∠\angle △\triangle ⋄\diamond
    ⋈\bowtie ⋯\cdots →\rightarrow ←\leftarrow ↔\leftrightarrow ↑\uparrow ↓\downarrow ↕\updownarrow
    ↗\nearrow ↘\searrow ↙\swarrow ↖\nwarrow ↦\mapsto ↪\hookrightarrow ⇒\Rightarrow ⇐\Leftarrow
    ⇔\Leftrightarrow ⇑\Uparrow ⇓\Downarrow ⟶\rightarrow ⟵\leftarrow ⟹\Rightarrow ⟸\Leftarrow
    ⟺\Leftrightarrow ⟨\langle ⟩\rangle 〈\langle 〉\rangle ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil
    ′{}^\prime ″{}^{\prime\prime} °{}^\circ ½\frac12 ⅓\frac13 ⅔\frac23 ¼\frac14 ¾\frac34 ♭\flat
    ♮\natural ♯\sharp ♠\spadesuit ♣\clubsuit ♡\heartsuit ♢\diamondsuit";

/// In these lists, each entry is a place in the font, and the characters from that place on.
const CYRILLIC: [(u8, &str); 7] = [
    (0, "ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁѴѲЅЯюжйёѵѳѕя"),
    (35, "Ѣ"),
    (43, "ѣ"),
    (60, "«ı»"),
    (65, "АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ"),
    (94, "ЬЪ"),
    (97, "абцдефгхијклмнопчрстувщшыз––№ьъ"),
];
const BLACKBOARD: [(u8, &str); 6] = [
    (40, "⊊⊋"),
    (44, "∦∤"),
    (65, "𝔸𝔹ℂ𝔻𝔼𝔽𝔾ℍ𝕀𝕁𝕂𝕃𝕄ℕ𝕆ℙℚℝ𝕊𝕋𝕌𝕍𝕎𝕏𝕐ℤ"),
    (105, "ℶ"),
    (110, "⋉⋊"),
    (122, "ϝϰ"),
];
const MORE_SIGNS: [(u8, &str); 7] =
    [(0, "⊡⊞⊠□∎"), (38, "≳"), (41, "∴∵"), (44, "≜"), (46, "≲"), (66, "⊳⊲⊵⊴★"), (88, "✓")];

/// The Cyrillic font lacks these letters, but has their parts.
const UKRAINIAN: [(char, &str); 3] = [
    ('ї', r"{\accent32\char61}"),
    ('ґ', r"{\char103\llap{\vrule height.58em depth-.4em width.04em\kern.04em}}"),
    ('Ґ', r"{\char71\llap{\vrule height.86em depth-.65em width.04em\kern.07em}}"),
];

/// Each combining mark has its code for text and for mathematics, with `#` for what it marks.
pub(super) const ACCENTS: [(char, &str, &str); 17] = [
    ('\u{300}', r"\`{#}", r"\grave{#}"),
    ('\u{301}', r"\'{#}", r"\acute{#}"),
    ('\u{302}', r"\^{#}", r"\hat{#}"),
    ('\u{303}', r"\~{#}", r"\tilde{#}"),
    ('\u{304}', r"\={#}", r"\bar{#}"),
    ('\u{306}', r"\u{#}", r"\breve{#}"),
    ('\u{307}', r"\.{#}", r"\dot{#}"),
    ('\u{308}', r#"\"{#}"#, r"\ddot{#}"),
    ('\u{30A}', r"\r{#}", r"\mathring{#}"),
    ('\u{30B}', r"\H{#}", ""),
    ('\u{30C}', r"\v{#}", r"\check{#}"),
    ('\u{323}', r"\d{#}", ""),
    ('\u{326}', r"\textcommabelow{#}", ""),
    ('\u{327}', r"\c{#}", ""),
    ('\u{328}', r"\mbox{#\llap{\raisebox{-1.55ex}[0pt][0pt]{`}}}", ""),
    ('\u{338}', "", r"\not#"),
    ('\u{20D7}', "", r"\vec{#}"),
];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵏᵐ";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙᵢⱼₖₘ";

pub(super) fn find(c: char) -> Option<(Mode, String)> {
    if let Some(code) = code_in(TEXT, c) {
        return Some((Mode::Text, format!("{code}{{}}")));
    }
    if let Some(code) = code_in(GREEK, c).or_else(|| code_in(SIGNS, c)) {
        // The space ends the command's name.
        return Some((Mode::Math, format!("{code} ")));
    }
    if let Some(&(_, code)) = UKRAINIAN.iter().find(|letter| letter.0 == c) {
        return Some((Mode::Font("wncyr10"), code.into()));
    }
    let fonts = [("wncyr10", &CYRILLIC[..]), ("msbm10", &BLACKBOARD), ("msam10", &MORE_SIGNS)];
    for (font, runs) in fonts {
        if let Some(place) = place_in(runs, c) {
            // The braces keep the Cyrillic font from joining letters, as it would тс into ц.
            return Some((Mode::Font(font), format!("{{\\char{place}}}")));
        }
    }
    let plain = c.nfkd().collect::<String>().replace('−', "-");
    match c {
        _ if SUPERSCRIPTS.contains(c) => Some((Mode::Superscript, plain)),
        _ if SUBSCRIPTS.contains(c) => Some((Mode::Subscript, plain)),
        '𝐴'..='𝑧' | 'ℎ' if plain.is_ascii() => Some((Mode::Math, plain)),
        '𝒜'..='𝒵' | 'ℬ' | 'ℰ' | 'ℱ' | 'ℋ' | 'ℐ' | 'ℒ' | 'ℳ' | 'ℛ' if plain.is_ascii() => {
            Some((Mode::Math, format!("\\mathcal{{{plain}}}")))
        }
        _ => None,
    }
}

fn code_in(list: &'static str, c: char) -> Option<&'static str> {
    list.split_whitespace().find_map(|entry| entry.strip_prefix(c))
}

fn place_in(runs: &[(u8, &str)], c: char) -> Option<usize> {
    runs.iter().find_map(|&(first, characters)| {
        Some(usize::from(first) + characters.chars().position(|other| other == c)?)
    })
}
