<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>A letter from the coast</title></titleStmt>
      <publicationStmt><p>Model-written, for tests and examples.</p></publicationStmt>
      <sourceDesc><p>Born digital.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text>
    <body>
      <p>The boats bring in <hi>bass</hi>, cod and <choice><sic>makrel</sic><corr>mackerel</corr></choice>.</p>
      <p>At the inn the band has a bass, a fiddle and a drum.<pb n="2"/> We dine on cod or herring.</p>
    </body>
  </text>
</TEI>
