<doc id="orchard">
<s>
We	PRP	we
grow	VBP	grow
oranges	NNS	orange
<g/>
,	,	,
lemons	NNS	lemon
and	CC	and
limes	NNS	lime
<g/>
.	.	.
</s>
<s>
Ripe	JJ	ripe
lemons	NNS	lemon
and	CC	and
figs	NNS	fig
fell	VBD	fall
in	IN	in
the	DT	the
fall	NN	fall
<g/>
.	.	.
</s>
</doc>
