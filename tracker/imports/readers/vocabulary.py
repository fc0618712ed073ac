"""The words that hosts put in their sheets. Case, accents, blanks and punctuation make no difference."""

import re
import unicodedata
from functools import lru_cache

CURRENCIES = (
    "usd eur gbp chf cad aud nzd inr jpy cny rmb hkd sgd krw sek nok dkk isk pln czk huf ron bgn try rub uah ils brl "
    "mxn ars clp cop zar php thb aed kwd rs kr fr sfr zł zl kč kc ft lei tl euro euros dollars "
    "руб р грн лв 円 元 원"
)
_SIGNS = {"+/-": "plusminus", "+-": "plusminus", "±": "plusminus", "#": " nr ", "№": " nr ", "%": " percent "}
_UNITS = frozenset(CURRENCIES.split())


@lru_cache(2**14)
def tokens(text: str) -> tuple[str, ...]:
    text = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:100])).casefold()
    for sign, name in _SIGNS.items():
        text = text.replace(sign, name)
    return tuple(re.findall(r"[^\W_]+", "".join(char for char in text if unicodedata.category(char)[0] != "M")))


@lru_cache(2**12)
def _whole(text: str) -> tuple[str, ...]:
    """The text as one word, with and without any currency."""
    parts = tokens(text)
    return "".join(parts), "".join(part for part in parts if part not in _UNITS)


@lru_cache(2**12)
def _whole_and_runs(text: str) -> tuple[str, ...]:
    parts = tokens(text)
    runs = {"".join(parts[start : start + size]) for size in (1, 2, 3) for start in range(len(parts))}
    return *_whole(text), *(runs - {"in", "out", "ut", "ud"})


class Words:
    def __init__(self, words: str) -> None:
        self._words = frozenset("".join(tokens(word)) for word in words.split())

    def are(self, text: str) -> bool:
        """The text is one of them, with no more than a currency beside it."""
        return not self._words.isdisjoint(_whole(text))

    def occur_in(self, text: str) -> bool:
        return not self._words.isdisjoint(_whole_and_runs(text))


PLAYER = Words(
    "player players name names nickname who person member vorname voornaam förnamn spieler spielerin teilnehmer "
    "joueur joueurs nom prénom jugador jugadores nombre giocatore giocatori nome jogador speler naam spelare namn "
    "spiller navn pelaaja nimi gracz imię hráč jméno meno játékos név jucător nume igrač ime oyuncu isim παίκτης "
    "όνομα игрок имя гравець ім'я שחקן שם اللاعب الاسم 玩家 姓名 名字 名前 プレイヤー 이름 플레이어"
)
PLAYER_ID = Words(
    "player-id playerid user-id member-id account-id uid uuid id player-no player-number player-nr member-no "
    "member-number member-nr spieler-id spielernummer mitgliedsnummer id-joueur id-jugador id-giocatore id-jogador"
)
SURNAME = Words("surname last-name family-name nachname apellido apellidos cognome sobrenome achternaam efternamn nom")
DATE = Words(
    "date day when played-on timestamp datum tag spieltag jour fecha día data giorno dato dag päivä päivämäärä pvm "
    "dzień tarih ημερομηνία дата תאריך التاريخ 日期 日付 날짜"
)
MONTH = Words("month monat mois mes mese mês maand månad måned kuukausi miesiąc měsíc hónap месяц 月份 月")
NIGHT = Words(
    "night session game week round event description evening abend spielabend spiel runde beschreibung soirée partie "
    "séance noche partida sesión descripción serata partita sessione descrizione noite sessão jogo descrição avond "
    "spel sessie omschrijving beschrijving kväll omgång beskrivning aften kveld ilta peli gra sesja wieczór opis hra "
    "večer játék oyun игра вечер гра 场次 回"
)
BUY_IN = Words(
    "buy-in buy-ins bought bought-in in cash-in money-in initial-stack starting-stack start-stack invested stake "
    "entry einsatz einkauf eingezahlt einzahlung cave caves mise entrée achat entrada compra ingresso entrata "
    "acquisto inleg inkoop insats inköp indskud innskudd innkjøp sisäänosto panos wpisowe wpłata wkład vklad "
    "beülő befizetés intrare uplata giriş είσοδος бай-ин закуп вход взнос внесок כניסה 买入 買入 バイイン 바이인"
)
REBUY = Words(
    "rebuy rebuys add-on add-ons top-up top-ups nachkauf nachkäufe recave recaves recompra recompras rientro "
    "dokupienie ребай ребаи докуп"
)
CASH_OUT = Words(
    "cash-out cash-outs cashed cashed-out out money-out buy-out payout payouts paid-out ending-stack end-stack "
    "final-stack stack final prize auszahlung ausgezahlt endstand sortie tapis retrait salida retiro cobro uscita "
    "incasso saída saque uitbetaling uitbetaald uttag utbetalning ut ud udbetaling utbetaling ulosmaksu wypłata "
    "výplata výběr kifizetés kiszálló ieșire isplata çıkış έξοδος кэшаут выход выплата вихід יציאה 兑现 "
    "キャッシュアウト 캐시아웃"
)
NET = Words(
    "net nets result results profit profit-loss p/l pnl win-loss won-lost gain-loss +/- up-down netto ergebnis "
    "gewinn-verlust résultat bénéfice resultado neto beneficio risultato profitto lucro líquido resultaat "
    "winst-verlies tulos wynik zysk výsledek výsledok zisk eredmény rezultat sonuç kâr αποτέλεσμα результат "
    "прибыль прибуток תוצאה רווח النتيجة 盈亏 输赢 结果 収支 損益 結果 손익 결과"
)
# These are a result if they go below zero or have no buy-in beside them, and otherwise a cash-out.
WON = Words(
    "won win wins winnings gain gains gewinn gewonnen ganancia ganancias vincita ganho ganhos winst vinst gevinst "
    "voitto wygrana výhra nyeremény câștig kazanç κέρδος выигрыш виграш"
)
LOST = Words("lost loss losses verlust perte pertes pérdida perdita perda verlies förlust strata проигрыш")
AMOUNT = Words(
    "amount difference diff betrag differenz montant importe cantidad monto importo valor bedrag belopp beløb beløp "
    "kwota částka összeg tutar ποσό сумма итог סכום 金额 金額 금액"
)
BALANCE = Words(
    "balance balances owed is-owed saldo salden saldi kontostand guthaben bilanz solde soldes balans bilans zůstatek "
    "egyenleg sold bakiye υπόλοιπο баланс остаток יתרה الرصيد 余额 残高 잔액"
)
OWES = Words("owes owing debt debts schuldet schulden doit dette debe deuda deve debito dívida schuld skuld dług долг")
OPENING = Words(
    "opening opening-balance opening-balances starting-balance initial-balance previous-balance carried-over "
    "carry-over brought-forward carried-forward anfangssaldo anfangsbestand startsaldo eröffnungssaldo übertrag "
    "solde-initial saldo-inicial saldo-iniziale beginsaldo ingående-saldo alkusaldo saldo-początkowe "
    "počáteční-zůstatek nyitó-egyenleg начальный-баланс"
)
TOTAL = Words(
    "difference differenz discrepancy total totals grand-total subtotal total-balance sum overall check checksum "
    "average avg games-played gesamt summe gesamtsumme gesamtsaldo gesamtbilanz insgesamt kontrolle totaux somme "
    "solde-total moyenne totales suma saldo-total totale somma totais soma totaal totaalsaldo som totalt summa i-alt "
    "yhteensä razem łącznie celkem součet spolu összesen ukupno toplam σύνολο итого всего разом всього סה״כ المجموع "
    "合计 总计 合計 합계"
)
# Statistics such as an average or a rank, which are not amounts to book.
DERIVED = Words(
    "times count number nr no num percent roi average avg cumulative running ytd lifetime season rank per hourly "
    "hours games nights sessions anzahl kumuliert cumul cumulé acumulado"
)
RUNNING = Words(
    "running-total running-totals running-balance running-balances running-net running-profit running-result "
    "running-score running-tally cumulative accumulated so-far to-date ytd kumuliert kumulativ laufende-summe "
    "laufender-saldo cumul cumulé cumulés acumulado acumulados cumulativo cumulatief ackumulerat narastająco "
    "нарастающим-итогом 累计 累計 누적"
)
# What a league counts, which is not money.
SCORES = Words(
    "rank place places position finish finished placing knockouts knockout ko kos eliminations hits points pts "
    "platz platzierung rang punkte puesto posición puntos posizione punti posição pontos plaats punten placering poäng "
    "miejsce punkty место очки"
)
# Facts about a night, which a grid may have in a row or a column beside the players.
NIGHT_FACTS = Words(
    "bb sb big-blind small-blind blind blinds stake stakes ante buy-in buy-in-amount limit pot total-pot prize-pool "
    "players entrants hands hours location venue host game variant einsatz"
)
OTHER = Words(
    "id nr no number rank place position year month pot rake tips hours games nights sessions notes note comment "
    "comments location venue host stakes blinds gap cost kosten coût coste costo custo kostnad koszt"
)
SUMMARY = Words(
    "all-time overall lifetime career summary total totals standings leaderboard ranking stats statistics dashboard "
    "template übersicht rangliste ewige-tabelle gesamt vorlage classement résumé resumen clasificación "
    "classifica riepilogo resumo overzicht klassement итоги"
)
ABSENT = Words("x n/a na dnp dns absent away abs")
CURRENCY = Words("currency währung devise monnaie moneda divisa valuta moeda waluta valuutta měna валюта 通貨")
CATEGORY = Words("category kategorie catégorie categoría categorie kategori kategoria категория カテゴリ")
PAYMENT = Words(
    "payment settle-all-balances settle-up zahlung paiement remboursement pago pagamento betaling betalning płatność "
    "maksu платеж 支払い"
)
GENERAL = Words(
    "general games entertainment entertainment-other sports other uncategorized allgemein spiele sonstiges jeux "
    "autre juegos otros generale giochi altro geral jogos outros algemeen spellen allmänt ogólne"
)
POKER = Words("poker póquer pôquer покер hold'em omaha nlh plo cash-game tournament tourney buy-in")
SUPPLIES = Words(
    "pizza pizzas beer beers snacks snack food drinks dinner lunch takeaway wine whisky groceries liquor dining taxi "
    "uber rent bier essen getränke bière bières repas cerveza cervezas comida birra cena cerveja"
)
