//! Words that say nothing, or little, about what a task is.

use std::{collections::HashSet, sync::LazyLock};

/// One row a language. A word that means something in another (`bin`, `man`, `os`, `war`) is left out.
const FILLER: [&str; 6] = [
    "a about after again all also am an and another any are as at be because been before being
     both but by can could d did do does doing during each either every for from further had has
     have having he her here hers herself him himself his how i if in into is it its itself just
     let ll m may me might must my myself no nor not now of on once only onto or other our ours
     own per please re s same shall she should so some such t than that the their theirs them
     themselves then there these they this those through thus to too until upon us ve very via was
     we were what when where whether which while who whom whose why will with within would you
     your yours yourself",
    "aber alle allen aller alles als auch auf aus bei beim bis bitte da damit dann das dass dein
     dem den denn der des die dies diese diesem diesen dieser dieses doch du durch ein eine einem
     einen einer eines er es etwas für gegen habe haben hat hier ich ihm ihn ihr ihre im ist jede
     jeden jetzt kann kannst kein keine können mal mein meine meinem meinen meiner mich mir mit
     muss nach nicht noch nun nur ob oder schon sehr sein seine sich sie sind soll um und uns unser
     unsere unserem unseren unserer unseres unter vom von vor warum welche wenn werden wie wieder
     wir wird wo wurde zu zum zur über",
    "а без бы был была были было быть в вам вас во вот все всё всех вы где да для до его ее её если
     есть еще ещё же за и из или им их к как ко когда который ли мне мой моя мы на над надо нам нас
     наш наша наше нашего нашей не нет но ну нужно о об он она они от по под пожалуйста после при
     про с со так также там то только ты у уже через что чтобы эта эти это этого этой этот я",
    "au aux avec ce ces cette dans de elle en est et il je la le les ma mes ne nos notre nous ou
     pas pour que qui sont sur un une vos votre vous à",
    "al como del el esta este las lo los mi nuestra nuestro para por se su sus una y",
    "ao che da della di dos em gli na nel não uma é",
];

/// Words that tasks of every kind use. A small store cannot learn that they are common.
const GENERIC: &str = "add apply bring build change check create display do execute file find fix
    generate get give go help launch list look make need new perform prepare print produce project
    put return run set show start take tell thanks try turn update use want work write
    ausführen führe erstelle erstellen zeige запусти запустить создай покажи сделай 运行 执行 実行";

/// Whether a lowercase word is dropped.
pub(super) fn is_filler(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> =
        LazyLock::new(|| FILLER.iter().flat_map(|row| row.split_whitespace()).collect());
    WORDS.contains(word)
}

/// Whether a term counts for less than its frequency says.
pub(super) fn is_generic(term: &str) -> bool {
    static TERMS: LazyLock<HashSet<String>> =
        LazyLock::new(|| super::analyze(GENERIC).into_iter().collect());
    TERMS.contains(term)
}

/// Hiragana and Chinese function words, which stand between the words that matter.
pub(super) fn is_particle(c: char) -> bool {
    ('\u{3041}'..='\u{309f}').contains(&c)
        || "的了和与把被在是请請帮幫我你他她它们們这這那吗嗎呢吧给給将將".contains(c)
}
