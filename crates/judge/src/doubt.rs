//! What a problem asks for and gabarito cannot follow, so that a result would be a guess.

use gabarito_message::{Locale, Localize, escaped, tr};

/// Why a run says nothing sure about a solution.
#[derive(Clone, Debug)]
pub enum Doubt {
    /// The test of this name is to be run as this file or setting says.
    UnsupportedTest(String, String),
    /// The solution counts on this file of the problem's.
    UnsuppliedFile(String),
    /// The test of this name is not Unicode, and the result depends on how its accents are read.
    UnknownEncoding(String),
    /// The solution's output file of this name has at least this many bytes.
    LargeOutputFile(String, usize),
    /// On the case of this name, VPL's result depends on where standard error falls in the output.
    VplStandardError(String),
    /// On the case of this name, VPL's result depends on what was printed before the last line was typed.
    VplEarlyOutput(String),
}

impl Localize for Doubt {
    fn localize(&self, locale: Locale) -> String {
        match self {
            Self::UnsupportedTest(test, what) => tr!(
                locale,
                "the test {} needs {}, which gabarito cannot follow",
                "o teste {} precisa de {}, o que o gabarito não consegue seguir",
                escaped(test),
                escaped(what)
            ),
            Self::UnsuppliedFile(file) => tr!(
                locale,
                "the program may have failed only for want of {}, which the problem has and does not give to solutions. Put a data file in the folder `files`, and a header beside a driver",
                "o programa pode ter falhado só por falta de {}, que o problema tem e não entrega às soluções. Ponha um arquivo de dados na pasta `files`, e um cabeçalho ao lado de um driver",
                escaped(file)
            ),
            Self::UnknownEncoding(test) => tr!(
                locale,
                "the test {} is not in Unicode, and the result depends on how its accents are read. Save the tests as UTF-8, or name their encoding: --encoding windows-1252 (Notepad) or --encoding cp850 (cmd.exe)",
                "o teste {} não está em Unicode, e o resultado depende de como os acentos dele são lidos. Salve os testes em UTF-8, ou indique a codificação deles: --encoding windows-1252 (Bloco de Notas) ou --encoding cp850 (cmd.exe)",
                escaped(test)
            ),
            Self::LargeOutputFile(file, bytes) => tr!(
                locale,
                "the program wrote {} MB or more to {}, which is more than gabarito reads back",
                "o programa gravou {} MB ou mais em {}, o que é mais do que o gabarito lê de volta",
                bytes >> 20,
                escaped(file)
            ),
            Self::VplStandardError(test) => tr!(
                locale,
                "the program writes to standard error, which VPL mixes into the output, and on the case {} that decides the result; remove those messages",
                "o programa escreve na saída de erro, que o VPL mistura à saída, e no caso {} isso decide o resultado; tire essas mensagens",
                escaped(test)
            ),
            Self::VplEarlyOutput(test) => tr!(
                locale,
                "on the case {}, the output is right only without its first lines. VPL drops those if they come before it has typed the whole input, which is a matter of timing; print nothing but the answer",
                "no caso {}, a saída só está certa sem as primeiras linhas. O VPL as descarta se saírem antes de ele digitar toda a entrada, o que depende do tempo; imprima só a resposta",
                escaped(test)
            ),
        }
    }
}
