//! Workbooks with a model that Excel's Solver saved.

mod command;
mod formulas;
mod models;
mod random;
mod workbook;

use workbook::Workbook;

/// Two plants and three towns. The least cost is 460: Leeds sends 15 to Bath and 15 to Rye, and
/// Hull 5 to Bath and 25 to Ely.
fn transport() -> Workbook {
    Workbook::new()
        .cells(
            "A1",
            "      | Bath | Ely | Rye
             Leeds | 8    | 9   | 7
             Hull  | 12   | 7   | 12

                   | Bath        | Ely         | Rye         | Sent        |    | Stock
             Leeds |             |             |             | =SUM(B6:D6) | <= | 30
             Hull  |             |             |             | =SUM(B7:D7) | <= | 40
             Got   | =SUM(B6:B7) | =SUM(C6:C7) | =SUM(D6:D7)
             Need  | 20          | 25          | 15
             Cost  | =SUMPRODUCT(B2:D3,B6:D7)",
        )
        .minimize("B10", "B6:D7")
        .subject_to("E6:E7 <= G6:G7")
        .subject_to("B8:D8 >= B9:D9")
}
