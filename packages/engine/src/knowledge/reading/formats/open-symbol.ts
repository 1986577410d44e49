import { inFont } from './symbols.ts'

/**
 * The width, in thousandths of the type's size, of the glyph that OpenSymbol 102.12 draws for each code of a font.
 * `2a:965 977` gives those of the codes 2A and 2B. They were measured in PDFs from LibreOffice.
 */
const WIDTHS = {
  Symbol: `21:295 714 555 656 832 777 438 389 389 507 583 250 332 250 277 500 500 500 500 500 500 500 500 500
    500 277 277 583 794 583 443 794 767 675 722 611 632 763 625 741 333 552 760 699 903 732 722 785 741
    556 591 610 689 438 768 645 794 640 281 862 281 698 500 500 630 548 548 494 433 520 564 603 329 603
    548 548 576 520 548 548 520 548 603 438 576 712 686 493 686 494 381 396 381 794 a0:764 620 332 794
    166 751 500 775 575 693 625 1015 811 407 811 401 259 794 467 794 794 712 532 411 794 794 794 794
    1000 361 794 800 822 685 794 834 794 794 794 794 794 794 794 794 794 794 712 712 768 819 790 790
    1000 880 532 577 648 332 332 927 809 602 797 602 494 332 735 735 1000 695 339 339 339 281 281 281
    494 494 494 494 f1:334 577 577 577 577 339 339 339 281 281 281 494 494 494`,
  Wingdings: `21:1029 960 28:1051 2a:965 977 3c:811 811 3f:929 929 4a:843 843 843 4e:648 51:790 855 54:817 733 711
    58:701 803 5d:896 6c:1000 952 762 903 928 900 878 491 1000 1000 915 608 605 7b:932 902 542 508
    80:891 891 884 911 903 881 898 879 872 875 886 889 908 898 908 896 896 908 901 940 884 891 543
    9e:261 355 345 891 891 891 a6:952 461 890 894 1000 901 869 911 898 911 911 920 898 898 953 915 902
    1000 c3:1000 881 1000 908 908 908 908 908 cd:806 806 806 806 806 806 806 806 d7:807 796 796 796 885
    885 877 877 1000 1000 896 894 776 781 811 745 1000 1000 1000 1000 1000 1000 1000 1000 1000 1000 1000
    1000 1000 815 815 869 778 842 476 386 683 828 919 925`,
  'Wingdings 2': `24:1029 960 960 28:425 3e:994 994 771 771 994 994 771 771 994 994 771 771 994 994 771 771 4f:479 787
    919 925 919 919 69:891 891 884 911 903 881 898 879 872 875 886 889 891 891 891 891 891 891 891 891
    891 891 81:794 85:711 711 97:1000 958 891 891 891 891 9f:345 461 792 996 890 ab:384 560 ae:656
    b4:467 561 655 905 ba:437 437 bf:768 cc:583 f3:911`,
}

const FONTS = new Map<string, string>()
for (const [font, widths] of Object.entries(WIDTHS)) {
  let code = 0
  for (const [, start, width] of widths.matchAll(/(?:(\w+):)?(\d+)/g)) {
    code = start ? Number.parseInt(start, 16) : code + 1
    if (!FONTS.has(`${code} ${width}`)) FONTS.set(`${code} ${width}`, font)
  }
}

/**
 * LibreOffice draws the signs of a symbol font that it lacks in OpenSymbol. Its PDF keeps the code but not the font's name,
 * so only the glyph's width tells Symbol's λ from the ● that Wingdings has for the same code. The first of `widths` that is
 * known counts.
 */
export function inOpenSymbol(character: string, widths: number[]): string {
  const given = character.charCodeAt(0)
  const code = given >> 8 === 0xf0 ? given & 0xff : given
  const font = widths.map((width) => FONTS.get(`${code} ${Math.round(width * 1000)}`)).find(Boolean)
  // OpenSymbol has no Latin letters of its own.
  return inFont(character, font ?? (/[a-z]/i.test(character) ? 'Symbol' : ''))
}
