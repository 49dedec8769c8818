//! Every kind of finding. The manual's reference is made from this list.

use gabarito_message::{Locale, Localize};
use serde::{Deserialize, Serialize};

/// Codes that the manual lists together.
pub(crate) struct Topic {
    /// In English, and in Portuguese.
    pub titles: [&'static str; 2],
    pub codes: &'static [Code],
}

/// Takes topics of codes. A code has its entry in English as its doc comment, and then its name and its entry in Portuguese.
macro_rules! codes {
    ($($title:literal, $title_pt:literal { $(#[doc = $en:literal] $code:ident = $name:literal, $pt:literal;)* })*) => {
        /// What kind of thing a finding says.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Code {
            $($(#[doc = $en] #[serde(rename = $name)] $code,)*)*
        }

        pub(crate) const TOPICS: &[Topic] = &[$(Topic { titles: [$title, $title_pt], codes: &[$(Code::$code),*] }),*];

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$($(Self::$code,)*)*];

            /// Its name in JSON, which is never translated.
            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$code => $name,)*)*
                }
            }
        }

        /// Its entry in the manual.
        impl Localize for Code {
            fn localize(&self, locale: Locale) -> String {
                match self {
                    $($(Self::$code => locale.pick($en.trim(), $pt).into(),)*)*
                }
            }
        }
    };
}

codes! {
    "It does not compile", "Não compila" {
        /// There is no `main`.
        NoMain = "no-main", "Não há `main`.";
        /// There are two of `main`.
        SecondMain = "second-main", "Há dois `main`.";
        /// A name is misspelt, or has no declaration or value.
        UnknownName = "unknown-name", "Um nome está mal escrito, ou não tem declaração nem valor.";
        /// A `;` is missing.
        MissingSemicolon = "missing-semicolon", "Falta um `;`.";
        /// A `}` is missing.
        MissingBrace = "missing-brace", "Falta um `}`.";
        /// A parenthesis or a bracket is not closed.
        MissingParenthesis = "missing-parenthesis", "Um parêntese ou colchete não é fechado.";
        /// A text's quotes are not closed.
        MissingQuote = "missing-quote", "As aspas de um texto não são fechadas.";
        /// A `:` is missing, in Python.
        MissingColon = "missing-colon", "Falta um `:`, em Python.";
        /// An included header does not exist.
        MissingHeader = "missing-header", "Um cabeçalho incluído não existe.";
        /// An `else` has no `if`.
        ElseWithoutIf = "else-without-if", "Um `else` não tem `if`.";
        /// A name is declared twice.
        DeclaredTwice = "declared-twice", "Um nome é declarado duas vezes.";
        /// `%` is used on real numbers, in C or C++.
        RemainderOfReals = "remainder-of-reals", "`%` é usado com números reais, em C ou C++.";
        /// A line's indentation does not fit its block, in Python.
        Indentation = "indentation", "A indentação de uma linha não combina com o bloco, em Python.";
        /// `print` has no parentheses, as in Python 2.
        Python2 = "python-2", "`print` está sem parênteses, como no Python 2.";
        /// A number in the code has a decimal comma.
        DecimalComma = "decimal-comma", "Um número do código tem vírgula decimal.";
        /// The code has curly quotes, from a PDF or a word processor.
        CurlyQuotes = "curly-quotes", "O código tem aspas curvas, vindas de um PDF ou do Word.";
        /// The code has a long dash for a minus sign.
        LongDash = "long-dash", "O código tem um travessão no lugar do sinal de menos.";
        /// The code has no-break spaces.
        NoBreakSpace = "no-break-space", "O código tem espaços não separáveis.";
        /// The backslashes of a Windows path are read as escapes.
        WindowsPath = "windows-path", "As barras de um caminho do Windows são lidas como escapes.";
        /// A file that is named as C includes a header of C++.
        CppInC = "cpp-in-c", "Um arquivo com nome de C inclui um cabeçalho de C++.";
        /// The compiler here is older than a judge's may be.
        OldCompiler = "old-compiler", "O compilador daqui pode ser mais antigo que o do juiz.";
    }

    "How the run ended", "Como a execução terminou" {
        /// It used up its CPU time.
        TimeLimit = "time-limit", "Esgotou o tempo de CPU.";
        /// It printed the answer, and went on running.
        NeverStops = "never-stops", "Imprimiu a resposta e continuou rodando.";
        /// It slept or waited until it was stopped.
        Idle = "idle", "Dormiu ou esperou até ser interrompido.";
        /// It used up its memory.
        MemoryLimit = "memory-limit", "Esgotou a memória.";
        /// It printed too much.
        OutputLimit = "output-limit", "Imprimiu demais.";
        /// It wrote too much, or too many files.
        FileLimit = "file-limit", "Gravou dados ou arquivos demais.";
        /// It started too many processes or threads.
        TaskLimit = "task-limit", "Criou processos ou threads demais.";
        /// Its exit code is not the one that the judge wants.
        ExitCode = "exit-code", "O código de saída não é o que o juiz exige.";
        /// An exception ended it.
        Exception = "exception", "Uma exceção o encerrou.";
        /// The system ended it, as for a segmentation fault.
        Signal = "signal", "O sistema o encerrou, como em uma falha de segmentação.";
        /// The line in which it stopped.
        StoppedHere = "stopped-here", "A linha em que ele parou.";
        /// A bare `except` hides an exception, in Python.
        HiddenException = "hidden-exception", "Um `except` sem tipo esconde uma exceção, em Python.";
    }

    "How the output differs", "Como a saída difere" {
        /// The first word or line that differs, with no pattern to it.
        OutputDiffers = "output-differs", "A primeira palavra ou linha que difere, sem nenhum padrão.";
        /// Nothing is printed.
        NoOutput = "no-output", "Nada é impresso.";
        /// Part of the answer is missing.
        MissingOutput = "missing-output", "Falta parte da resposta.";
        /// The output has the answer, and more.
        ExtraOutput = "extra-output", "A saída tem a resposta, e algo mais.";
        /// Something is printed too many times.
        RepeatedOutput = "repeated-output", "Algo é impresso vezes demais.";
        /// The right lines or words are in the wrong order.
        WrongOrder = "wrong-order", "As linhas ou palavras certas estão na ordem errada.";
        /// A word or a line lacks its end.
        CutOff = "cut-off", "Falta o fim de uma palavra ou linha.";
        /// Only capital and small letters differ.
        LetterCase = "letter-case", "Só maiúsculas e minúsculas diferem.";
        /// The right number is written in another way.
        NumberFormat = "number-format", "O número certo está escrito de outro jeito.";
        /// Only the last decimal differs.
        LastDecimal = "last-decimal", "Só a última casa decimal difere.";
        /// Only the sign of a zero differs.
        SignedZero = "signed-zero", "Só o sinal de um zero difere.";
        /// The problem's own checker refuses the output.
        CheckerRefuses = "checker-refuses", "O validador de saída do problema recusa a saída.";
    }

    "Spaces and line breaks", "Espaços e quebras de linha" {
        /// Nothing separates two values.
        MissingSpace = "missing-space", "Nada separa dois valores.";
        /// A space splits a word.
        ExtraSpace = "extra-space", "Um espaço divide uma palavra.";
        /// A line ends with a space.
        TrailingSpace = "trailing-space", "Uma linha termina com um espaço.";
        /// A line starts with a space.
        LeadingSpace = "leading-space", "Uma linha começa com um espaço.";
        /// The spaces between two words differ.
        OtherSpacing = "other-spacing", "Os espaços entre duas palavras diferem.";
        /// The last line has no line break.
        NoFinalNewline = "no-final-newline", "Falta a quebra da última linha.";
        /// Two lines are joined.
        MissingLineBreak = "missing-line-break", "Duas linhas estão juntas.";
        /// A line is broken too early.
        ExtraLineBreak = "extra-line-break", "Uma linha é quebrada cedo demais.";
        /// A blank line is missing.
        MissingBlankLine = "missing-blank-line", "Falta uma linha em branco.";
        /// There is a blank line too many.
        ExtraBlankLine = "extra-blank-line", "Há uma linha em branco a mais.";
        /// A blank line follows the answer, which the problem may allow.
        FinalBlankLine = "final-blank-line", "Há uma linha em branco após a resposta, o que o problema talvez aceite.";
        /// A line ends with `\r`.
        CarriageReturn = "carriage-return", "Uma linha termina com `\\r`.";
        /// The accents are in another encoding than the answer's.
        OtherEncoding = "other-encoding", "Os acentos estão em outra codificação que os da resposta.";
    }

    "What is printed", "O que é impresso" {
        /// A request for input is printed.
        Prompt = "prompt", "Um pedido de entrada é impresso.";
        /// Without what one line prints, the output is right.
        ExtraPrint = "extra-print", "Sem o que uma linha imprime, a saída fica certa.";
        /// A fixed text is not spelt as the answer's.
        WrongText = "wrong-text", "Um texto fixo não está escrito como o da resposta.";
        /// No text in the program spells the answer's.
        MissingText = "missing-text", "O texto da resposta não aparece no programa.";
        /// Nothing in the program prints.
        NeverPrints = "never-prints", "Nada no programa imprime.";
        /// `/n` stands for `\n`.
        WrongSlash = "wrong-slash", "`/n` está no lugar de `\\n`.";
        /// `printf` prints a variable's name, and not its value.
        VariableInQuotes = "variable-in-quotes", "O `printf` imprime o nome de uma variável, e não o valor.";
        /// A format's `%` and its variables are not as many.
        FormatArguments = "format-arguments", "Os `%` de um formato e as variáveis não são em igual número.";
        /// A `%` is for another type than its variable's.
        WrongConversion = "wrong-conversion", "Um `%` serve para outro tipo que o da variável.";
        /// In an interactive problem, a question never leaves the program.
        MissingFlush = "missing-flush", "Em um problema interativo, uma pergunta nunca sai do programa.";
    }

    "What is read", "O que é lido" {
        /// A read finds the end of the input, or another kind of value.
        ReadFailed = "read-failed", "Uma leitura encontra o fim da entrada, ou outro tipo de valor.";
        /// A loop repeats a read that fails.
        ReadsPastEnd = "reads-past-end", "Um laço repete uma leitura que falha.";
        /// The program ends before it has read its input.
        InputUnread = "input-unread", "O programa termina antes de ler a entrada toda.";
        /// `scanf` gets a value for an address.
        MissingAmpersand = "missing-ampersand", "O `scanf` recebe um valor no lugar de um endereço.";
        /// `scanf`'s format has a sign that the input lacks.
        TextInFormat = "text-in-format", "O formato do `scanf` tem um sinal que a entrada não tem.";
        /// A read takes the line break that the one before it left.
        LeftoverNewline = "leftover-newline", "Uma leitura pega a quebra de linha que a anterior deixou.";
        /// A read takes one word of a line that has several.
        StopsAtSpace = "stops-at-space", "Uma leitura pega uma palavra de uma linha que tem várias.";
        /// `fgets` keeps the line break.
        KeptNewline = "kept-newline", "O `fgets` guarda a quebra de linha.";
        /// A call throws away input that was not read.
        DiscardsInput = "discards-input", "Uma chamada joga fora a entrada ainda não lida.";
        /// `cin` or `cout` is mixed with C's functions after `sync_with_stdio`.
        StreamsOutOfStep = "streams-out-of-step", "`cin` ou `cout` é misturado com as funções de C após `sync_with_stdio`.";
        /// `freopen` sends the input or the output to a file.
        RedirectsToFile = "redirects-to-file", "`freopen` desvia a entrada ou a saída para um arquivo.";
        /// The program opens a file that a judge does not have.
        ReadsAFile = "reads-a-file", "O programa abre um arquivo que o juiz não tem.";
        /// A second `Scanner` finds nothing left, in Java.
        SecondScanner = "second-scanner", "Um segundo `Scanner` não encontra mais nada, em Java.";
        /// A line of several values is read as one number.
        LineAsOneNumber = "line-as-one-number", "Uma linha com vários valores é lida como um só número.";
        /// An empty text is read as a number.
        EmptyLineAsNumber = "empty-line-as-number", "Um texto vazio é lido como número.";
        /// A text is read as a kind of number that it is not.
        UnreadableNumber = "unreadable-number", "Um texto é lido como um tipo de número que ele não é.";
        /// A line has not as many values as there are variables, in Python.
        WrongNumberOfValues = "wrong-number-of-values", "Uma linha não tem tantos valores quanto variáveis, em Python.";
        /// What was read is still text, in Python or JavaScript.
        TextAsNumber = "text-as-number", "O que foi lido continua sendo texto, em Python ou JavaScript.";
        /// `split` gives an empty last line, in JavaScript.
        EmptyLastLine = "empty-last-line", "`split` dá uma última linha vazia, em JavaScript.";
    }

    "Memory and collections", "Memória e coleções" {
        /// A variable is read before it has a value.
        UnsetVariable = "unset-variable", "Uma variável é lida antes de ter valor.";
        /// An array is made before its length has a value.
        UnsetLength = "unset-length", "Um vetor é criado antes de o tamanho dele ter valor.";
        /// An array is made with a negative length.
        ArrayLength = "array-length", "Um vetor é criado com tamanho negativo.";
        /// An index is outside its array.
        IndexOutside = "index-outside", "Um índice está fora do vetor.";
        /// A text does not fit in its array.
        TextTooLong = "text-too-long", "Um texto não cabe no vetor.";
        /// A `%s` allows more characters than its array holds.
        WidthTooLarge = "width-too-large", "Um `%s` permite mais caracteres do que cabem no vetor.";
        /// A pointer or a reference that points at nothing is used.
        NullPointer = "null-pointer", "É usado um ponteiro ou uma referência que não aponta para nada.";
        /// An address that is not the program's is used.
        BadPointer = "bad-pointer", "É usado um endereço que não é do programa.";
        /// A function that takes an address gets a value.
        ValueForAddress = "value-for-address", "Uma função que recebe um endereço ganha um valor.";
        /// Memory is used after it was freed.
        UseAfterFree = "use-after-free", "Uma memória é usada depois de liberada.";
        /// Memory is freed twice, or was never allocated.
        BadFree = "bad-free", "Uma memória é liberada duas vezes, ou nunca foi alocada.";
        /// An item is taken from an empty collection.
        EmptyCollection = "empty-collection", "Um item é tirado de uma coleção vazia.";
        /// A dictionary lacks a key, in Python.
        MissingKey = "missing-key", "Falta uma chave em um dicionário, em Python.";
        /// `push_back` adds to a vector that starts with zeros.
        VectorNotEmpty = "vector-not-empty", "`push_back` acrescenta a um vetor que já começa com zeros.";
    }

    "Arithmetic", "Aritmética" {
        /// An integer outgrows its type.
        Overflow = "overflow", "Um inteiro não cabe no tipo dele.";
        /// A `float` keeps too few digits.
        FloatPrecision = "float-precision", "Um `float` guarda poucos algarismos.";
        /// A division of integers drops the fraction.
        IntegerDivision = "integer-division", "Uma divisão de inteiros descarta a fração.";
        /// `/` gives a real number, in Python.
        RealDivision = "real-division", "`/` dá um número real, em Python.";
        /// An integer is divided by zero.
        DivisionByZero = "division-by-zero", "Um inteiro é dividido por zero.";
        /// An operation gives the `nan` or `inf` of the output, in C or C++.
        NotANumber = "not-a-number", "Uma operação dá o `nan` ou `inf` da saída, em C ou C++.";
        /// `^` is used as a power.
        CaretAsPower = "caret-as-power", "`^` é usado como potência.";
        /// `abs` drops a fraction, in C.
        IntegerAbs = "integer-abs", "`abs` descarta a fração, em C.";
        /// A shift is by more bits than its type has.
        ShiftTooFar = "shift-too-far", "Um deslocamento passa do número de bits do tipo.";
    }

    "Logic", "Lógica" {
        /// With a small change, the failure goes away and no other test breaks.
        SmallChange = "small-change", "Com uma pequena mudança, a falha desaparece e nenhum outro teste quebra.";
        /// Once the cause is mended, another fault remains.
        OtherFault = "other-fault", "Depois de corrigida a causa, resta outra falha.";
        /// No value meets a condition, or every value does.
        ImpossibleCondition = "impossible-condition", "Nenhum valor satisfaz uma condição, ou todos satisfazem.";
        /// The program stops after the first case. It needs a format and a reference.
        FirstCaseOnly = "first-case-only", "O programa para depois do primeiro caso. Precisa de um formato e de uma referência.";
        /// A value is used as what it is not, such as a number as a list.
        WrongType = "wrong-type", "Um valor é usado como o que não é, por exemplo um número como lista.";
        /// EOF is printed as a character.
        PrintsEof = "prints-eof", "EOF é impresso como um caractere.";
        /// A small change passes some tests, which may be chance.
        PartialChange = "partial-change", "Uma pequena mudança passa em alguns testes, o que pode ser acaso.";
        /// Had one condition come out the other way, the output would be right.
        DecidingCondition = "deciding-condition", "Se uma condição desse o contrário, a saída estaria certa.";
        /// Each case passes alone, and something is kept from one to the next. It needs a format and a reference.
        NotReset = "not-reset", "Cada caso passa sozinho, e algo fica de um para o outro. Precisa de um formato e de uma referência.";
        /// `=` stands for `==`.
        AssignmentInCondition = "assignment-in-condition", "`=` está no lugar de `==`.";
        /// `a < b < c` is not a range, in C or C++.
        ChainedComparison = "chained-comparison", "`a < b < c` não é um intervalo, em C ou C++.";
        /// `==` compares where two texts are, and not their letters.
        TextComparedByAddress = "text-compared-by-address", "`==` compara onde dois textos estão, e não suas letras.";
        /// A `;` ends an `if` or a loop.
        StraySemicolon = "stray-semicolon", "Um `;` encerra um `if` ou um laço.";
        /// A statement is indented as part of a body, and is not.
        MissingBraces = "missing-braces", "Um comando está indentado como parte de um corpo, mas não é.";
        /// A statement works out a value and drops it.
        NoEffect = "no-effect", "Um comando calcula um valor e o descarta.";
        /// A function whose value is used ends with no `return`.
        MissingReturn = "missing-return", "Uma função cujo valor é usado termina sem `return`.";
        /// A function changes only its copies of its arguments.
        ChangesOnlyCopies = "changes-only-copies", "Uma função altera só as próprias cópias dos argumentos.";
        /// A variable of `main` hides a global one.
        HiddenVariable = "hidden-variable", "Uma variável de `main` esconde uma global.";
        /// `sort()` orders numbers as text, in JavaScript.
        DefaultSort = "default-sort", "`sort()` ordena números como texto, em JavaScript.";
        /// The same input gives different outputs.
        OutputVaries = "output-varies", "A mesma entrada dá saídas diferentes.";
        /// The program passes only when it is not optimised.
        DependsOnOptimisation = "depends-on-optimisation", "O programa só passa quando não é otimizado.";
    }

    "Time", "Tempo" {
        /// Nothing in a loop changes its condition.
        EndlessLoop = "endless-loop", "Nada em um laço muda a condição dele.";
        /// A function calls itself without end.
        EndlessRecursion = "endless-recursion", "Uma função chama a si mesma sem parar.";
        /// The work grows too fast with the input.
        TooSlow = "too-slow", "O trabalho cresce rápido demais com a entrada.";
        /// Where the time goes, if it may be endless or merely slow.
        BusyLoop = "busy-loop", "Onde o tempo é gasto, se pode ser infinito ou apenas lento.";
    }

    "The way of a wrong value", "O caminho de um valor errado" {
        /// The line that printed the first wrong value.
        PrintedBy = "printed-by", "A linha que imprimiu o primeiro valor errado.";
        /// The statements that worked that value out, with their values.
        ComputedBy = "computed-by", "Os comandos que calcularam esse valor, com os valores de cada um.";
        /// The condition that led to the wrong text.
        ChosenBy = "chosen-by", "A condição que levou ao texto errado.";
        /// The line that printed the end of an output which ends too early.
        PrintedLast = "printed-last", "A linha que imprimiu o fim de uma saída que acaba cedo demais.";
        /// The loop with which that output ends.
        LoopEnded = "loop-ended", "O laço com o qual essa saída acaba.";
        /// The condition that kept a line from printing.
        PrintSkipped = "print-skipped", "A condição que impediu uma linha de imprimir.";
        /// A function that prints is never called.
        NeverCalled = "never-called", "Uma função que imprime nunca é chamada.";
    }

    "Your machine and the judge's", "A sua máquina e a do juiz" {
        /// A header or a function exists only on Windows.
        WindowsOnly = "windows-only", "Um cabeçalho ou uma função só existe no Windows.";
        /// `system("pause")` and the like do nothing on a judge.
        WindowsCommand = "windows-command", "`system(\"pause\")` e parecidos não fazem nada no juiz.";
        /// `%I64d` works only on Windows.
        WindowsFormat = "windows-format", "`%I64d` só funciona no Windows.";
        /// `fflush(stdin)` discards nothing on a judge.
        FlushStdin = "flush-stdin", "`fflush(stdin)` não descarta nada no juiz.";
        /// `void main` leaves the exit code to chance.
        VoidMain = "void-main", "`void main` deixa o código de saída ao acaso.";
        /// `long` is narrower on Windows than on a judge.
        NarrowLong = "narrow-long", "`long` é menor no Windows do que no juiz.";
        /// This form of `main` needs Java 25.
        Java25 = "java-25", "Esta forma de `main` exige o Java 25.";
        /// The result depends on whether `ONLINE_JUDGE` is defined.
        OnlineJudge = "online-judge", "O resultado depende de `ONLINE_JUDGE` estar definido.";
        /// The program is fast enough only under PyPy.
        Pypy = "pypy", "O programa só é rápido o bastante no PyPy.";
        /// Prompts were left out, as VPL mostly does.
        VplPrompts = "vpl-prompts", "Os pedidos de entrada foram descartados, como o VPL costuma fazer.";
        /// A function is called that the problem asks you not to use.
        FlaggedCall = "flagged-call", "É chamada uma função que o problema pede para não usar.";
        /// One of the course's `rules` is broken: something forbidden is used, something required is not, or memory leaks.
        BrokenRule = "broken-rule", "Uma das `rules` do curso foi quebrada: algo proibido é usado, algo exigido não é, ou há vazamento de memória.";
        /// One of the course's `rules` could not be checked, so it costs nothing.
        UncheckedRule = "unchecked-rule", "Uma das `rules` do curso não pôde ser conferida, então não tira pontos.";
        /// This system lacks all or part of the sandbox.
        MissingGuards = "missing-guards", "Falta a este sistema todo o isolamento, ou parte dele.";
    }

    "The check itself", "A própria verificação" {
        /// Why the input was not shrunk further.
        NotSmallest = "not-smallest", "Por que a entrada não foi mais reduzida.";
        /// New inputs came from a guess at the format.
        GuessedFormat = "guessed-format", "As novas entradas vieram de um palpite sobre o formato.";
        /// The guessed inputs lack what ends the examples.
        GuessLacksEnd = "guess-lacks-end", "Falta às entradas adivinhadas o que encerra os exemplos.";
        /// The failure counts only if the format is right.
        RestsOnFormat = "rests-on-format", "A falha só vale se o formato estiver certo.";
        /// `input.format` refuses a stored test.
        FormatContradictsTest = "format-contradicts-test", "`input.format` recusa um teste guardado.";
        /// With no trusted solution, new inputs' answers were not checked.
        NoReference = "no-reference", "Sem uma solução confiável, as respostas das novas entradas não foram conferidas.";
        /// The reference could not finish the larger inputs.
        SlowReference = "slow-reference", "A referência não terminou as entradas maiores.";
        /// Why only the stored tests were run.
        NothingGenerated = "nothing-generated", "Por que só os testes guardados foram executados.";
        /// Some new inputs were left out, for time.
        SearchCutShort = "search-cut-short", "Algumas novas entradas ficaram de fora, por falta de tempo.";
        /// It differs from the reference on values far beyond the tests'.
        FarValues = "far-values", "Ele diverge da referência com valores muito além dos dos testes.";
        /// An example's answers change with the order of its cases.
        DependsOnOrder = "depends-on-order", "As respostas de um exemplo mudam com a ordem dos casos.";
        /// An opinion was left out: it does not compile, or fails an example or an answer of yours.
        OpinionDropped = "opinion-dropped", "Uma opinião ficou de fora: não compila, ou erra um exemplo ou uma resposta sua.";
        /// The opinions print what the program does on every input tried.
        OpinionsAgree = "opinions-agree", "As opiniões imprimem o mesmo que o programa em todas as entradas testadas.";
        /// It fails an input that the statement does not settle.
        EdgeInput = "edge-input", "Ele falha em uma entrada de que o enunciado não trata.";
        /// The input that you gave is not an ordinary one.
        UnusualInput = "unusual-input", "A entrada que você deu não é comum.";
        /// The answer to the input that you gave is not known.
        NoAnswer = "no-answer", "Não se conhece a resposta da entrada que você deu.";
        /// The problem's input or output is a file.
        UsesFiles = "uses-files", "A entrada ou a saída do problema é um arquivo.";
        /// A file that does not compile, and is not needed, was left out.
        FileLeftOut = "file-left-out", "Um arquivo que não compila, e não é necessário, ficou de fora.";
        /// A test is not in Unicode.
        AnswerEncoding = "answer-encoding", "Um teste não está em Unicode.";
        /// The answer file has stray whitespace.
        AnswerWhitespace = "answer-whitespace", "O arquivo de resposta tem espaços sobrando.";
        /// The answer file has a no-break space.
        AnswerNoBreakSpace = "answer-no-break-space", "O arquivo de resposta tem um espaço não separável.";
    }
}
