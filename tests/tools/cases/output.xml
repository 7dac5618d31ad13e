<Cases>
  <Case name="kinds">
    <Rows>
      Id,Name
      1,a
    </Rows>
    <DbFileOutput in="1"><File FileFormat="0">a.csv</File></DbFileOutput>
    <Expect gems="OrchestrationTarget"/>
    <DbFileOutput in="1"><File FileFormat="19">a.yxdb</File></DbFileOutput>
    <Expect gems="Dataset" code="output-table"/>
    <DbFileOutput in="1"><File FileFormat="23">aka:DW|||dbo."My Table"</File></DbFileOutput>
    <Expect gems="Dataset" code="dbo.My Table"/>
    <DbFileOutput in="1"><File FileFormat="0">b.csv</File><Disable>True</Disable></DbFileOutput>
    <Expect status="ignored"/>
  </Case>

  <Case name="append-is-never-an-overwrite">
    <Rows>
      Id
      1
    </Rows>
    <DbFileOutput in="1">
      <File FileFormat="23">aka:DW|||t</File>
      <FormatSpecificOptions><OutputOption>Append</OutputOption></FormatSpecificOptions>
    </DbFileOutput>
    <Expect status="unsupported" code="append" gems="ToDo"/>
    <DbFileOutput in="1">
      <File FileFormat="25">a.xlsx|||Log</File>
      <FormatSpecificOptions><OutputOption>Append</OutputOption></FormatSpecificOptions>
    </DbFileOutput>
    <Expect status="unsupported" gems="ToDo"/>
    <DbFileOutput in="1">
      <File FileFormat="23">aka:DW|||t</File>
      <FormatSpecificOptions><OutputOption>Upsert</OutputOption></FormatSpecificOptions>
    </DbFileOutput>
    <Expect status="unsupported" gems="ToDo"/>
  </Case>

  <Case name="append-map-and-statements">
    <Rows>
      Id,Name
      1,a
    </Rows>
    <DbFileOutput>
      <File FileFormat="23">aka:DW|||t</File>
      <FormatSpecificOptions>
        <OutputOption>Delete</OutputOption>
        <PostSQL>ALTER USER ann IDENTIFIED BY hidden</PostSQL>
        <AppendMap><AppendMapping mode="Custom"><Field Source="Name" Dest="Title"/></AppendMapping></AppendMap>
      </FormatSpecificOptions>
    </DbFileOutput>
    <Expect status="review" code="IDENTIFIED BY ***" sql="AS Title" no-sql="Id"/>
  </Case>

  <Case name="what-a-file-target-loses">
    <Rows>
      Id,Name
      1,a
    </Rows>
    <DbFileOutput in="1"><File FileFormat="25">a.xlsx|||One</File></DbFileOutput>
    <Expect status="review" code="a_One.xlsx"/>
    <DbFileOutput in="1"><File FileFormat="25">a.xlsx|||'Two$B2:D9'</File></DbFileOutput>
    <Expect status="review" code="cells B2:D9"/>
    <DbFileOutput in="1">
      <File FileFormat="0">b.csv</File><MultiFile value="True"/><MultiFileField>Name</MultiFileField>
    </DbFileOutput>
    <Expect status="review" code="split-output"/>
    <Sort in="1"><SortInfo><Field field="Id" order="Descending"/></SortInfo></Sort>
    <DbFileOutput><File FileFormat="0">c.csv</File></DbFileOutput>
    <Expect status="review" code="sorted-file"/>
  </Case>
</Cases>
