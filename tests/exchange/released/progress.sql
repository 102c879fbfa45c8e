BEGIN TRANSACTION;
CREATE TABLE cards (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        -- The card as last seen, by which it is recognised after an edit.
        deck INTEGER NOT NULL REFERENCES decks,
        position INTEGER,            -- in its file, shared by siblings, NULL if it cannot be read
        line INTEGER NOT NULL,
        name TEXT NOT NULL,
        has_own_name INTEGER NOT NULL,
        variant TEXT NOT NULL,
        question TEXT NOT NULL,
        answer TEXT NOT NULL,
        detail TEXT NOT NULL,        -- the start of its code and choices, without spacing
        tags TEXT NOT NULL,          -- each between newlines
        orphaned INTEGER NOT NULL DEFAULT 0,
        former TEXT,                 -- what it was before an inferred match, until it is answered
        log_size INTEGER NOT NULL DEFAULT 0,  -- the newest log number when it first appeared
        -- Its state, which a replay of its log entries gives again.
        box INTEGER NOT NULL DEFAULT 0,
        last_day INTEGER,
        wait_days INTEGER NOT NULL DEFAULT 0,
        due INTEGER,
        missed_days INTEGER NOT NULL DEFAULT 0,
        lapses INTEGER NOT NULL DEFAULT 0,
        suspended INTEGER NOT NULL DEFAULT 0,
        reviews INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0   -- rises with each change of state
    );
INSERT INTO "cards" VALUES(1,1,0,3,'anki-3a406449ce27',1,'','Plain?','Yes','','
one
',0,NULL,0,3,739983,5,739988,0,0,0,1,1);
INSERT INTO "cards" VALUES(2,1,1,9,'anki-b9459bde21b4',1,'','What is **2*3*4**, in `` `x` `` or `y`?','$x^2$
\$5 a_b_c

- one
- two','','',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(3,1,2,19,'anki-e4615b09e35b',1,'','hoja','*leaf*','','',0,NULL,0,3,739983,5,739988,0,0,0,1,1);
INSERT INTO "cards" VALUES(4,1,2,19,'anki-e4615b09e35b',1,'reverse','*leaf*','hoja','','',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(5,1,3,25,'anki-dfd7f013b7ab',1,'','Type it','std::cout','','',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(6,1,4,31,'anki-493d869b0e5d',1,'c1','**[city]** is in **France**','Paris','','',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(7,1,4,31,'anki-493d869b0e5d',1,'c2','Paris is in **[...]**','France','','',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(8,1,5,36,'anki-cc0353ce6ce4',1,'c1','$\frac{ {[\ldots]} }{2}$ and `a[0]`
*','a+b','','',0,NULL,0,3,739983,5,739988,0,0,0,1,1);
INSERT INTO "cards" VALUES(9,1,5,36,'anki-cc0353ce6ce4',1,'c2','$\frac{ a+b }{2}$ and `[...]`
*','a[0]','','',0,NULL,0,2,739983,3,739986,0,0,0,1,1);
INSERT INTO "cards" VALUES(10,1,5,36,'anki-cc0353ce6ce4',1,'c3','$\frac{ a+b }{2}$ and `a[0]`
[...]','*','','',0,NULL,0,3,739983,5,739988,0,0,0,1,1);
INSERT INTO "cards" VALUES(11,2,0,8,'uses',1,'','Name four things that decision trees are used for.','Classification, regression, measuring feature importance, and feature selection.','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(12,2,1,13,'hyperparameters',1,'','Name five hyperparameters that limit how a tree grows.','- `max_depth`: the most splits on a path
- `min_samples_split`: the fewest samples that may be split
- `min_samples_leaf`: the fewest samples in a leaf
- `max_leaf_nodes`: the most leaves
- `max_features`: the features tried at each node','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(13,2,2,26,'split-or-leaf',1,'','Which setting guarantees that every prediction rests on at least 20 training samples?','`min_samples_leaf=20`','`max_leaf_nodes=20``min_samples_leaf=20``min_samples_split=20`','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(14,2,3,35,'hyperparameter-effects',1,'','What happens to a tree''s bias and variance as you raise `max_depth` or `max_leaf_nodes`? And as you raise `min_samples_split` or `min_samples_leaf`?','More depth or leaves: **less bias, more variance**. Higher `min_samples_*`: **the reverse**.

R² when predicting diabetes progression from BMI:

| Limit | Train | Test | Fit |
|---|--:|--:|---|
| `max_depth=1` | {{ depth[1][0]:.2f }} | {{ depth[1][1]:.2f }} | under |
| `max_depth=2` | {{ depth[2][0]:.2f }} | {{ depth[2][1]:.2f }} | |
| `max_depth=8` | {{ depth[8][0]:.2f }} | {{ depth[8][1]:.2f }} | over |
| `min_samples_leaf=1` | {{ leaf[1][0]:.2f }} | {{ leaf[1][1]:.2f }} | over |
| `min_samples_leaf=40` | {{ leaf[40][0]:.2f }} | {{ leaf[40][1]:.2f }} | |
| `min_samples_leaf=150` | {{ leaf[150][0]:.2f }} | {{ leaf[150][1]:.2f }} | under |','fromflashtree.datasetsimportload_diabetesfromflashtree.treeimportDecisionTreeRegressor,train_test_splitdiabetes=load_diabetes(scaled=False)X_train,X_test,y_train,y_test=train_test_split(diabetes.columns("bmi"),diabetes.target,random_state=4)defscores(**limit):model=DecisionTreeRegressor(**limit).fit(X_train,y_train)return[model.score(X_train,y_train),model.score(X_test,y_test)]depth={d:scores(max_depth=d)fordin[1,2,8]}leaf={n:scores(min_samples_leaf=n)fornin[1,40,150]}','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(15,2,4,72,'loose-limit',1,'','Grown without limits, a tree on iris has depth {{ full.get_depth() }} and {{ full.get_n_leaves() }} leaves. How many leaves does it have with `max_depth={{ max_depth }}`?','A limit that does not bind changes nothing. Growth stops once the leaves are pure.','fromflashtree.datasetsimportload_irisfromflashtree.treeimportDecisionTreeClassifierX,y=load_iris(return_X_y=True)max_depth=10full=DecisionTreeClassifier().fit(X,y)limited=DecisionTreeClassifier(max_depth=max_depth).fit(X,y)','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(16,2,5,94,'max-features',1,'','In a random forest, raising `max_features` tends to raise the variance. Does that rule hold for a single tree?','In a forest, fewer features make the trees less alike, so their average is steadier. One tree has no average: sampling features only adds chance to its splits. On Friedman-1 data, trying all ten features instead of one lowers both its variance and its bias.','importmathimportrandomfromstatisticsimportmean,pvariancefromflashtree.treeimportDecisionTreeRegressorrng=random.Random(0)defrows(count):return[[rng.random()for_inrange(10)]for_inrange(count)]deffriedman(x):wave=10*math.sin(math.pi*x[0]*x[1])returnwave+20*(x[2]-0.5)**2+10*x[3]+5*x[4]X_test,training_sets=rows(40),[rows(300)for_inrange(6)]deferrors(max_features):runs=[]forseed,Xinenumerate(training_sets):y=[friedman(x)+rng.gauss(0,1)forxinX]model=DecisionTreeRegressor(max_features=max_features,random_state=seed)runs.append(list(model.fit(X,y).predict(X_test)))by_row=list(zip(X_test,list(zip(*runs))))bias=mean([(mean(guesses)-friedman(x))**2forx,guessesinby_row])return{"bias²":bias,"variance":mean([pvariance(g)for_,ginby_row])}one,ten=errors(1),errors(10)','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(17,2,6,137,'split-metrics',1,'','Which two impurity measures does a classification tree usually choose between?','- Gini
- entropy','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(18,2,7,144,'default-criteria',1,'c1','By default, a classification tree splits by **[...]**, and a regression tree by squared error.','Gini impurity','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(19,2,7,144,'default-criteria',1,'c2','By default, a classification tree splits by Gini impurity, and a regression tree by **[...]**.','squared error','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(20,2,8,149,'gini',1,'','Gini impurity is the chance of what?','Of mislabelling a random sample from the node, if its label is drawn at random from the node''s own class mix.

$$G = 1 - \sum_k p_k^2$$','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(21,2,9,157,'gini-range',1,'','When is Gini impurity lowest and when highest, and what are those values?','- **0** for a pure node.
- **1 − 1/k** for an even mix of k classes: {{ two }} for two, {{ three:.3f }} for three. It never reaches 1.','fromflashtree.treeimportginipure,two,three=gini([10,0]),gini([5,5]),gini([5,5,5])','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(22,2,10,171,'entropy',1,'','What is the formula for a node''s entropy?','$$H = -\sum_k p_k \log_2 p_k$$

The sum runs over the classes present in the node, and $p_k$ is the share of class k.','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(23,2,11,179,'entropy-range',1,'','When is entropy lowest and when highest, and what are those values?','- **0** for a pure node.
- **log₂k** for an even mix of k classes. That is {{ two:.0f }} only for two classes: the three species of iris give {{ iris:.3f }}.','fromflashtree.treeimportentropypure,two,iris=entropy([10,0]),entropy([5,5]),entropy([50,50,50])','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(24,2,12,195,'non-parametric',1,'','Is a decision tree parametric or non-parametric, and why?','**Non-parametric.** A parametric model fixes the *number* of its parameters before it sees the data. A tree''s number of splits grows with the data.','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(25,2,13,201,'overfitting',1,'','Name five ways to reduce a tree''s overfitting.','- Lower `max_depth`
- Raise `min_samples_split` or `min_samples_leaf`
- Prune (`ccp_alpha`)
- Train on more samples
- Use fewer features','fromflashtree.datasetsimportload_breast_cancerfromflashtree.treeimportDecisionTreeClassifier,train_test_splitcancer=load_breast_cancer()X_train,X_test,y_train,y_test=train_test_split(cancer.columns("meanradius"),cancer.target,random_state=0)max_depth=10model=DecisionTreeClassifier(max_depth=max_depth).fit(X_train,y_train)train_accuracy=model.score(X_train,y_train)test_accuracy=model.score(X_test,y_test)','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(26,2,14,231,'class-balance',1,'','Balancing the classes is a cure for which problem?','Bias toward the majority class','BiastowardthemajorityclassOverfittingSlowtraining','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(27,2,15,238,'feature-importance',1,'','How does a tree work out a feature''s importance?','It adds up the **impurity decrease** of every split on that feature, each **weighted by the samples** that reach it, then **normalises** so that the importances sum to 1.','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(28,2,16,245,'importance-xor',1,'','This tree learns XOR. What is the importance of the root''s feature?

{{ model.draw(show=["counts"]) }}','Both children are as mixed as the root, so its split decreases no impurity and earns nothing. Importance counts neither splits nor position.','fromflashtree.treeimportDecisionTreeClassifierX,y=[[0,0],[0,1],[1,0],[1,1]],["same","differ","differ","same"]model=DecisionTreeClassifier().fit(X,y,feature_names=["a","b"])importance=model.feature_importances_[model.root_.feature]','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(29,2,17,270,'node-purity',1,'','When is a node impure, and why does a tree need a number for that?','Unless all its samples share one class. Most splits leave both sides impure, so comparing them needs a measure of *how* impure, such as Gini or entropy.','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(30,2,18,276,'weighting-leaves',1,'','How do the impurities of two leaves combine into the impurity of their split?','As an average, with each leaf weighted by its share of the samples.','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(31,2,19,280,'gini-one-leaf',1,'','Of the patients with chest pain, {{ sick }} have heart disease and {{ well }} do not. What is this leaf''s Gini impurity?','Use only this leaf''s counts, and square each share:

1 − ({{ sick }}/{{ total }})² − ({{ well }}/{{ total }})² = {{ impurity:.3f }}','fromflashtree.treeimportginisick,well=105,39total=sick+wellimpurity=gini([sick,well])','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(32,2,20,302,'gini-chest-pain',1,'','What is the Gini impurity of splitting these patients by chest pain?

| Chest pain | Heart disease | No disease |
|---|--:|--:|
| Yes | {{ left[0] }} | {{ left[1] }} |
| No | {{ right[0] }} | {{ right[1] }} |','- Yes: 1 − ({{ left[0] }}/{{ sum(left) }})² − ({{ left[1] }}/{{ sum(left) }})² = {{ gini(left):.3f }}
- No: 1 − ({{ right[0] }}/{{ sum(right) }})² − ({{ right[1] }}/{{ sum(right) }})² = {{ gini(right):.3f }}
- Split: ({{ sum(left) }} × {{ gini(left):.3f }} + {{ sum(right) }} × {{ gini(right):.3f }}) / {{ sum(left + right) }} = {{ weighted:.3f }}','fromflashtree.treeimportgini,split_impurityleft=[105,39]#withheartdisease,withoutright=[34,125]weighted=split_impurity([left,right])','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(33,2,21,333,'best-split',1,'','Which attribute becomes the root of the heart disease tree?

| Attribute | Leaves'' Gini | Weighted |
|---|---|--:|
| Chest pain | {{ leaves["chest pain"]:.3f }} | {{ weighted["chest pain"]:.3f }} |
| Blood circulation | {{ leaves["blood circulation"]:.3f }} | {{ weighted["blood circulation"]:.3f }} |
| Blocked arteries | {{ leaves["blocked arteries"]:.3f }} | {{ weighted["blocked arteries"]:.3f }} |','The split with the lowest weighted impurity wins, here {{ weighted[root]:.3f }}.','fromflashtree.treeimportgini,split_impurity#Threeseparatetables,whosetotalsdiffer.The45isinferredfromthepublished0.381.splits={"chestpain":[[105,39],[34,125]],"bloodcirculation":[[37,127],[100,33]],"blockedarteries":[[92,31],[45,129]],}leaves={name:[gini(leaf)forleafinsplits[name]]fornameinsplits}weighted={name:split_impurity(splits[name])fornameinsplits}root,_,highest=sorted(splits,key=lambdaname:weighted[name])purest_leaf=min(splits,key=lambdaname:min(leaves[name]))blockedarteriesbloodcirculationchestpain','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(34,2,22,370,'midpoint-thresholds',1,'','The patients in a node weigh {{ weights }} kg. Which thresholds does the tree try for weight?','A numeric feature is split midway between neighbouring values.','fromflashtree.treeimportcandidate_thresholdsweights=[60,70,74,90]thresholds=candidate_thresholds(weights)','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(35,2,23,391,'why-trees',1,'','Give two reasons to learn single trees, though other models often predict better.','- A tree can be drawn and read, so each prediction can be explained.
- Trees underlie random forests, boosting, stacking and other ensembles.','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(36,2,24,397,'greedy-growth',1,'c1','Training takes, at each node, the split with the largest **[...]**. It goes on until the leaves are pure or a limit binds.','decrease in impurity','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(37,2,24,397,'greedy-growth',1,'c2','Training takes, at each node, the split with the largest decrease in impurity. It goes on until **[...]**.','the leaves are pure or a limit binds','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(38,2,25,403,'iris-classifier',1,'','Which class does this tree predict: 0 (setosa), 1 (versicolor) or 2 (virginica)?

- Sepal length {{ flower[0] }}, width {{ flower[1] }}
- Petal length {{ flower[2] }}, width {{ flower[3] }}

{{ model.draw() }}','Answering each question from the root down leads to a {{ species }} leaf, with class probabilities {{ probabilities[0]:.2g }}.','fromflashtree.datasetsimportload_irisfromflashtree.treeimportDecisionTreeClassifieriris=load_iris()max_depth=Nonecriterion="gini"model=DecisionTreeClassifier(criterion=criterion,max_depth=max_depth)model.fit(iris.data,iris.target)flower=[5,4,3,2]prediction=model.predict([flower])[0]probabilities=model.predict_proba([flower])species=iris.target_names[prediction]','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(39,2,26,436,'iris-root',1,'','On iris, the first split sets the setosa flowers apart from the rest. Pick one feature that can do it.','Two splits tie, and either is right: {{ first }} ≤ {{ tied[first] }} and {{ second }} ≤ {{ tied[second] }}.','fromflashtree.datasetsimportload_irisfromflashtree.treeimportDecisionTreeClassifierX,y=load_iris(return_X_y=True)root=DecisionTreeClassifier(max_depth=1).fit(X,y).root_tied={s.feature_name.removesuffix("(cm)"):s.thresholdforsinroot.ties}first,second=sorted(tied)petallengthpetalwidthsepallengthsepalwidth','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(40,2,27,457,'regression-leaves',1,'c1','A regression tree grows like a classifier. When it reduces squared error, a leaf predicts the **[...]** of its targets. When it reduces absolute error, the median.','mean','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(41,2,27,457,'regression-leaves',1,'c2','A regression tree grows like a classifier. When it reduces squared error, a leaf predicts the mean of its targets. When it reduces absolute error, the **[...]**.','median','','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(42,2,28,462,'regressor',1,'','This tree predicts how far diabetes progresses in a year.
What does it predict for a BMI of {{ patient[0] }} and a blood pressure of {{ patient[1] }}?

{{ model.draw() }}','It is the mean target of the {{ model.path(patient)[-1].samples }} training patients in that leaf, since the mean minimises squared error.','fromflashtree.datasetsimportload_diabetesfromflashtree.treeimportDecisionTreeRegressordiabetes=load_diabetes(scaled=False)X,y=diabetes.columns("bmi","bp"),diabetes.targetmax_depth=2model=DecisionTreeRegressor(max_depth=max_depth).fit(X,y)patient=[30,100]prediction=model.predict([patient])[0]','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(43,2,29,488,'regressor-median',1,'','A diabetes tree is grown with `criterion="absolute_error"`. In one leaf, the targets have a mean of {{ mean(targets):.1f }} and a median of {{ median(targets) }}. What does that leaf predict?','The median minimises absolute error, and outliers pull it less than the mean.','fromstatisticsimportmean,medianfromflashtree.datasetsimportload_diabetesfromflashtree.treeimportDecisionTreeRegressordiabetes=load_diabetes(scaled=False)X,y=diabetes.columns("bmi","bp"),diabetes.targetmodel=DecisionTreeRegressor(criterion="absolute_error",max_depth=2).fit(X,y)prediction=model.predict([[30,100]])[0]targets=[tfort,pinzip(y,model.predict(X))ifp==prediction]','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(44,2,30,516,'iris-sklearn',1,'','Here `probabilities` comes out as {{ probabilities }}. What is `prediction`?','`predict` gives the likeliest class. The columns follow `model.classes_`, which is {{ model.classes_ }}.','fromsklearn.datasetsimportload_irisfromsklearn.treeimportDecisionTreeClassifierX,y=load_iris(return_X_y=True)model=DecisionTreeClassifier().fit(X,y)flower=[5,4,3,2]probabilities=model.predict_proba([flower])prediction=model.predict([flower])[0]','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(45,2,31,538,'regressor-sklearn',1,'','The patient''s leaf holds {{ len(leaf) }} targets, with a sum of {{ leaf.sum():.0f }} and a median of {{ np.median(leaf):g }}. What is `prediction`?','The default criterion is `squared_error`, so the leaf predicts its mean: {{ leaf.sum():.0f }} / {{ len(leaf) }} = {{ prediction:.3f }}.','importnumpyasnpfromsklearn.datasetsimportload_diabetesfromsklearn.treeimportDecisionTreeRegressorX,y=load_diabetes(return_X_y=True,scaled=False)X=X[:,[2,3]]#BMIandbloodpressuremodel=DecisionTreeRegressor(max_depth=2).fit(X,y)patient=[30,100]prediction=model.predict([patient])[0]leaf=y[model.apply(X)==model.apply([patient])]','
trees
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(46,3,0,13,'gini-from-counts',1,'','A node''s class counts are {{ counts }}. What is its Gini impurity?','1 − {{ squares }} = {{ impurity:.3f }}','fromflashtree.treeimportginicounts=random.sample(range(1,10),random.randint(2,4))n=sum(counts)impurity=gini(counts)squares="−".join(f"({c}/{n})²"forcincounts)last=counts[-1]/nsquare_dropped=impurity+last**2-last','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(47,3,1,34,'entropy-from-counts',1,'','A node''s class counts are {{ counts }}. What is its entropy, in bits?','{{ terms }} = {{ bits:.3f }}','frommathimportlog,log2,log10fromflashtree.treeimportentropycounts=random.sample(range(1,10),random.randint(2,3))n=sum(counts)bits=entropy(counts)terms="".join(f"−{c}/{n}×log₂({c}/{n})"forcincounts)no_weights=-sum(log2(c/n)forcincounts)','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(48,3,2,56,'highest-impurity',1,'','What is the highest {{ measure }} that a node can have with {{ k }} classes?','It is highest when each class has a share of 1/{{ k }}: {{ formula[measure] }} = {{ highest[measure]:.3f }}','frommathimportlog2k=random.randint(3,12)highest={"Giniimpurity":1-1/k,"entropy":log2(k)}formula={"Giniimpurity":f"1−1/{k}","entropy":f"log₂({k})"}measure,other=random.sample(list(highest),2)','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(49,3,3,78,'weighted-impurity',1,'','What is the weighted Gini impurity of this split?

| Leaf | Class counts | Gini |
|---|---|--:|
| Left | {{ left }} | {{ g_left:.3f }} |
| Right | {{ right }} | {{ g_right:.3f }} |','({{ m }} × {{ g_left }} + {{ n }} × {{ g_right }}) / {{ m + n }} = {{ weighted:.3f }}','fromflashtree.treeimportgini,information_gain,split_impuritym,n=random.sample([4,5,10,20],2)#sizeswhoseGinineedsnoroundinga,b=random.randint(1,m//2),random.randint(1,n//2)left,right=[m-a,a],[b,n-b]g_left,g_right=gini(left),gini(right)weighted=split_impurity([left,right])weights_swapped=(n*g_left+m*g_right)/(m+n)','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(50,3,4,106,'information-gain',1,'','What is the information gain of this split?

| Node | Samples | Entropy |
|---|--:|--:|
| Parent | {{ m + n }} | {{ h_parent:.3f }} |
| Left | {{ m }} | {{ h_left:.3f }} |
| Right | {{ n }} | {{ h_right:.3f }} |','{{ h_parent:.3f }} − ({{ m }} × {{ h_left:.3f }} + {{ n }} × {{ h_right:.3f }}) / {{ m + n }} ≈ {{ gain:.3f }}','fromflashtree.treeimportentropy,information_gainleft=[random.randint(5,9),random.randint(1,2)]right=[random.randint(2,6),random.randint(10,16)]m,n=sum(left),sum(right)h_parent=entropy([left[0]+right[0],left[1]+right[1]])h_left,h_right=entropy(left),entropy(right)gain=information_gain([left,right])plain_mean=h_parent-(h_left+h_right)/2','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(51,3,5,138,'best-of-three',1,'','A node of 20 samples can be split in three ways. Which does the tree take?

| Split on | Leaf sizes | Leaves'' Gini |
|---|---|---|
| age | {{ sizes["age"] }} | {{ ginis["age"]:.2f }} |
| income | {{ sizes["income"] }} | {{ ginis["income"]:.2f }} |
| tenure | {{ sizes["tenure"] }} | {{ ginis["tenure"]:.2f }} |','The lowest weighted impurity wins. For {{ best }} it is ({{ sizes[best][0] }} × {{ ginis[best][0]:.2f }} + {{ sizes[best][1] }} × {{ ginis[best][1]:.2f }}) / 20 ≈ {{ score[best]:.2f }}, against {{ score[purest_leaf]:.2f }} for {{ purest_leaf }} and {{ score[highest]:.2f }} for {{ highest }}.','fromflashtree.treeimportgini,split_impuritylefts=[[random.randint(7,9),random.randint(1,2)],[random.randint(1,3),0],[random.randint(4,7),random.randint(5,6)],]names=random.sample(["age","income","tenure"],3)splits={name:[[a,b],[10-a,10-b]]forname,(a,b)inzip(names,lefts)}sizes={name:[sum(leaf)forleafinsplits[name]]fornameinnames}ginis={name:[gini(leaf)forleafinsplits[name]]fornameinnames}score={name:split_impurity(splits[name])fornameinsorted(names)}best,_,highest=sorted(names,key=lambdaname:score[name])purest_leaf=min(names,key=lambdaname:min(ginis[name]))ageincometenure','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(52,3,6,178,'candidate-thresholds',1,'','In a node, a feature has the values {{ values }}. Which thresholds does the tree try?','In order, the distinct values are {{ sorted(set(values)) }}. Midway between neighbours lie {{ thresholds:g }}.','fromflashtree.treeimportcandidate_thresholdsvalues=random.sample(range(1,21),4)values.append(random.choice(values[:3]))thresholds=candidate_thresholds(values)unsorted={(a+b)/2fora,binzip(values,values[1:])}','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(53,3,7,198,'best-threshold',1,'','At which threshold on x does a Gini tree first split these rows?

{{ table }}','The best cut lies midway between {{ x[low.samples - 1] }} and {{ x[low.samples] }}. Its weighted Gini is ({{ low.samples }} × {{ low.impurity:.3f }} + {{ high.samples }} × {{ high.impurity:.3f }}) / {{ len(x) }} = {{ root.impurity - root.gain:.3f }}.','fromstatisticsimportmedianfromflashtree.treeimportDecisionTreeClassifier,gini#Inthesepatternsonecutisbest,andthetwomistakespickothers.pattern=random.choice(["AAAAABA","AABBAAB","AAAAABAB","AAABBAAB","AAAAABBA"])y=list(pattern[::random.choice([1,-1])])x=sorted(random.sample(range(1,30),len(y)))table="x"+"".join(f"{v:4}"forvinx)+"\nclass"+"".join(y)root=DecisionTreeClassifier(max_depth=1).fit([[v]forvinx],y,feature_names=["x"]).root_defplain_gini(side):return1-sum((side.count(c)/len(side))**2forcin"AB")cut=min(range(1,len(y)),key=lambdai:plain_gini(y[:i])+plain_gini(y[i:]))unweighted_best=(x[cut-1]+x[cut])/2low,high=root.left,root.right','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(54,3,8,233,'trace-a-row',1,'','Which leaf does the row x = {{ x }}, y = {{ y }} reach?

```text
x ≤ {{ a }}?
├─ yes: y ≤ {{ b }}?
│  ├─ yes: leaf 1
│  └─ no: leaf 2
└─ no: y ≤ {{ c }}?
   ├─ yes: leaf 3
   └─ no: leaf 4
```','Is {{ x }} ≤ {{ a }}? {{ "Yes" if x <= a else "No" }}. Is {{ y }} ≤ {{ b if x <= a else c }}? {{ "Yes" if reached % 2 else "No" }}. So it reaches leaf {{ reached }}.','a,b,c=random.sample(range(4,20,2),3)x,y=random.choice([(a,random.randrange(3,20,2)),(a-3,b),(a+3,c)])defleaf(is_yes):ifis_yes(x,a):return1ifis_yes(y,b)else2return3ifis_yes(y,c)else4reached=leaf(lambdavalue,limit:value<=limit)strictly_less=leaf(lambdavalue,limit:value<limit)flipped=leaf(lambdavalue,limit:value>limit)','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(55,3,9,267,'leaf-probabilities',1,'','What probabilities does this tree give the classes A, B and C for x = {{ x }}?
Each node shows its counts as (A / B / C).

{{ model.draw(show=["counts"]) }}','The row reaches the leaf with counts {{ counts:g }}. Divide each by their total, {{ sum(counts):g }}.','fromflashtree.treeimportDecisionTreeClassifierlow,high=random.sample(range(1,9),3),random.sample(range(1,9),3)X=[[2]]*sum(low)+[[7]]*sum(high)y=[labelforlabel,countinzip("ABCABC",low+high)for_inrange(count)]model=DecisionTreeClassifier().fit(X,y,feature_names=["x"])x=random.randint(1,8)counts=model.path([x])[-1].countsprobabilities=model.predict_proba([[x]])[0]one_hot=[int(count==max(counts))forcountincounts]parents_mix=model.root_.value','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(56,3,10,298,'leaf-value',1,'','A regression tree is grown with `criterion="{{ criterion }}"`. One leaf holds the targets {{ y }}. What does it predict?','The value with the least `{{ criterion }}` is {{ working[criterion] }}.','fromstatisticsimportmean,mediany=random.sample(range(1,30),random.randint(4,5))value={"squared_error":mean(y),"absolute_error":median(y)}working={"squared_error":f"themean,{sum(y)}/{len(y)}","absolute_error":f"themedian,themiddleof{sorted(y)}",}criterion,other=random.sample(list(value),2)','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(57,3,11,318,'variance-reduction',1,'','A regression node has a variance of {{ parent:g }}. A split sends the targets {{ left }} left and {{ right }} right. By how much does the split reduce the variance?','- Left: ({{ d }}² + {{ d }}²) / 2 = {{ v_left:g }}
- Right: ({{ e }}² + 0² + {{ e }}²) / 3 = {{ v_right:g }}
- Fall: {{ parent:g }} − (2 × {{ v_left:g }} + 3 × {{ v_right:g }}) / 5 = {{ reduction:.2f }}','fromflashtree.treeimportsquared_errora,b=random.randint(4,8),random.randint(12,16)#wholemeanskeepthesumseasyd,e=random.randint(1,3),random.choice([3,6])left,right=[a-d,a+d],[b-e,b,b+e]parent=squared_error(left+right)v_left,v_right=squared_error(left),squared_error(right)reduction=parent-(2*v_left+3*v_right)/5n_minus_one=parent-(2*v_left*2/1+3*v_right*3/2)/5sums_of_squares=5*reductionunweighted=parent-(v_left+v_right)/2','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(58,3,12,347,'outside-the-range',1,'','A regression tree is fully grown on x = {{ x }} and y = {{ y }}. What does it predict for x = {{ new }}?','No threshold lies beyond the training data, so x = {{ new }} shares a leaf with x = {{ x[0] if new < x[0] else x[-1] }}, whose target is {{ prediction }}.','fromflashtree.treeimportDecisionTreeRegressorslope,start=random.choice([-3,-2,2,3,5]),random.randint(40,60)x=sorted(random.sample(range(5,12),4))y=[start+slope*valueforvalueinx]model=DecisionTreeRegressor().fit([[value]forvalueinx],y,feature_names=["x"])new=random.choice([0,1,2,14,15,20])prediction=round(model.predict([[new]])[0])along_the_line=start+slope*new','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(59,3,13,371,'importances',1,'','A tree has these three splits. What is the importance of {{ asked }}?

| Split on | Samples | Fall in Gini |
|---|--:|--:|
| {{ features[0] }} | {{ samples[0] }} | {{ gains[0]:.2f }} |
| {{ features[1] }} | {{ samples[1] }} | {{ gains[1]:.2f }} |
| {{ features[2] }} | {{ samples[2] }} | {{ gains[2]:.2f }} |','Samples × fall gives {{ credit:g }}. Of their total, {{ asked }} has {{ earned:g }} / {{ sum(credit):g }} = {{ earned / sum(credit):.3f }}.','features=random.sample(["age","age","income"],3)left=random.choice([20,30,40,60,70,80])samples=[100,left,100-left]gains=random.sample([0.04,0.06,0.10,0.12,0.22],3)asked=random.choice(["age","income"])own=[iforiinrange(3)iffeatures[i]==asked]credit=[n*gainforn,gaininzip(samples,gains)]earned=sum(credit[i]foriinown)counting_splits=len(own)/3no_weights=sum(gains[i]foriinown)/sum(gains)not_normalised=earned/100','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(60,3,14,405,'legal-cuts',1,'','A node has {{ n }} rows, all with different values of x. With `min_samples_split={{ split }}` and `min_samples_leaf={{ leaf }}`, how many cuts on x are allowed?','The node may be split, as {{ n }} ≥ {{ split }}. The left side may take from {{ leaf }} to {{ n - leaf }} rows, which makes {{ n - leaf }} − {{ leaf }} + 1 = {{ cuts }} cuts.','n,leaf=random.randint(16,30),random.randint(2,5)split=random.randint(leaf+1,8)cuts=n-2*leaf+1split_for_leaf=n-2*split+1','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(61,3,15,427,'most-leaves',1,'','A tree is grown on {{ n }} samples with `max_depth={{ depth }}` and `min_samples_leaf={{ size }}`. At most how many leaves can it have?','The depth allows 2^{{ depth }} = {{ by_depth }} leaves. The samples fill at most ⌊{{ n }} / {{ size }}⌋ = {{ by_size }}. The smaller limit binds.','depth,size=random.randint(3,6),random.choice([4,5,8,10])n=random.randrange(60,310,10)by_depth,by_size=2**depth,n//sizeleaves=min(by_depth,by_size)','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(62,3,16,446,'next-leaf',1,'','Under `max_leaf_nodes`, a tree has room for one more split. Which leaf gets it?

| Leaf | Samples | Gini | Best gain |
|---|--:|--:|--:|
| left | {{ samples["left"] }} | {{ gini["left"]:.2f }} | {{ gain["left"]:.2f }} |
| middle | {{ samples["middle"] }} | {{ gini["middle"]:.2f }} | {{ gain["middle"]:.2f }} |
| right | {{ samples["right"] }} | {{ gini["right"]:.2f }} | {{ gain["right"]:.2f }} |','Samples × gain is {{ credit["left"]:g }} on the left, {{ credit["middle"]:g }} in the middle and {{ credit["right"]:g }} on the right. The largest goes first.','leaves=["left","middle","right"]defdraw(options):returndict(zip(leaves,random.sample(options,3)))samples=draw([100,200,300,400,600])gain=draw([0.07,0.11,0.13,0.17,0.19,0.23])#primes,sothatnoproductstiecredit={leaf:samples[leaf]*gain[leaf]forleafinleaves}best=max(leaves,key=lambdaleaf:credit[leaf])local_gain=max(leaves,key=lambdaleaf:gain[leaf])most_impure=[leafforleafinleavesifleafnotin(best,local_gain)][0]gini=draw([0.28,0.32,0.36,0.40])|{most_impure:random.randint(44,50)/100}leftmiddleright','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(63,3,17,479,'weakest-link',1,'','A node holds {{ n }} of a tree''s 200 samples and has a Gini impurity of {{ before:.2f }}. The {{ leaves }} leaves below it have a weighted Gini of {{ after:.2f }}. At what `ccp_alpha` does pruning them back to that node break even?','{{ n }}/200 × ({{ before:.2f }} − {{ after:.2f }}) / ({{ leaves }} − 1) = {{ alpha:.4f }}','n,leaves=random.choice([20,40,50,80,120]),random.randint(3,6)before,after=random.randint(30,50)/100,random.randint(5,20)/100saved=n/200*(before-after)alpha=saved/(leaves-1)by_leaves=saved/leavesno_weighting=(before-after)/(leaves-1)','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(64,3,18,501,'class-weights',1,'','A leaf holds {{ zeros }} samples of class 0 and {{ ones }} of class 1. With `class_weight={{ weights }}`, what probability does it give class 1?','Each sample of class 1 counts {{ weight }} times: {{ weight }} × {{ ones }} / ({{ zeros }} + {{ weight }} × {{ ones }}) = {{ probability:.3f }}','fromflashtree.treeimportDecisionTreeClassifierzeros,ones,weight=random.randint(8,20),random.randint(2,6),random.randint(2,9)weights={0:1,1:weight}model=DecisionTreeClassifier(class_weight=weights)model.fit([[0]]*(zeros+ones),[0]*zeros+[1]*ones)probability=model.predict_proba([[0]])[0][1]weights_ignored=ones/(zeros+ones)weights_inverted=ones/(weight*zeros+ones)','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(65,3,19,525,'choose-a-depth',1,'','Given these accuracies, which `max_depth` should you choose?

{{ table }}','Validation accuracy estimates how the tree does on new data. It peaks at {{ validation[peak] }}%, at depth {{ depths[peak] }}.','depths=sorted(random.sample(range(1,13),6))peak=random.randint(1,4)rising=sorted(random.sample(range(74,90),peak+1))validation=rising+sorted(random.sample(range(68,rising[-1]),5-peak),reverse=True)train=[max(validation[:i+1])+2*i+1foriinrange(6)]table="depthtrainvalidation"+"".join(f"\n{d:5}{t:4}%{v:9}%"ford,t,vinzip(depths,train,validation))best_training_score,smallest_gap=depths[-1],depths[0]','
trees
drills
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
CREATE TABLE decks (
        id INTEGER PRIMARY KEY,
        place TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        digest TEXT                  -- of the file that its cards reflect, NULL once that is gone
    );
INSERT INTO "decks" VALUES(1,'home:Package.yaml','Package','255d995cd619c2e3ebfc755ba44ccf808ff3cd070ee9fce5321932bf9f3e912a');
INSERT INTO "decks" VALUES(2,'builtin:decision-trees.yaml','decision-trees','28e93b63ce6db89928f52d9215ee2bf1736c82d5c965b9a75a6b79268b229146');
INSERT INTO "decks" VALUES(3,'builtin:tree-drills.yaml','tree-drills','2c39fdf63e70c41ed231751d1342c19b8df839226f3aade52731c10f7efe5b73');
CREATE TABLE log (
        number INTEGER PRIMARY KEY,
        id BLOB NOT NULL UNIQUE,     -- the same on every machine
        card INTEGER NOT NULL REFERENCES cards,
        kind TEXT NOT NULL CHECK (kind IN ('answer', 'place', 'reset', 'suspend', 'resume')),
        utc_ms INTEGER NOT NULL,
        offset_minutes INTEGER NOT NULL,
        day INTEGER NOT NULL,
        grade INTEGER,
        reply TEXT,
        seed INTEGER,
        duration_ms INTEGER,
        mistake TEXT,
        -- What the entry found and what it left. NULL on an answer that moved nothing.
        from_box INTEGER,
        from_missed_days INTEGER,
        elapsed_days INTEGER,
        box INTEGER,
        wait_days INTEGER,
        lapses INTEGER
    );
INSERT INTO "log" VALUES(1,X'01A2D6AEE4F9B40C00ED65B8D93D8DDE',1,'place',1798898115833,0,739983,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,5,0);
INSERT INTO "log" VALUES(2,X'01A2D6AEE4FA4DC13CAE5A9FED19E431',2,'place',1798898115834,0,739983,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,4,0);
INSERT INTO "log" VALUES(3,X'01A2D6AEE4FBF814788D1E74AF24DDAF',3,'place',1798898115835,0,739983,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,5,0);
INSERT INTO "log" VALUES(4,X'01A2D6AEE500EB8144B93FE96759BC89',4,'place',1798898115840,0,739983,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,4,0);
INSERT INTO "log" VALUES(5,X'01A2D6AEE5040C68A0EB9A6FAB5C7F0F',5,'place',1798898115844,0,739983,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,4,0);
INSERT INTO "log" VALUES(6,X'01A2D6AEE508C19A445AE5607B6EA9AC',6,'place',1798898115848,0,739983,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,4,0);
INSERT INTO "log" VALUES(7,X'01A2D6AEE50C705A2B7C8ADB88CFEAFA',7,'place',1798898115852,0,739983,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,4,0);
INSERT INTO "log" VALUES(8,X'01A2D6AEE50DA6A72F369B8C87F0D29E',8,'place',1798898115853,0,739983,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,5,0);
INSERT INTO "log" VALUES(9,X'01A2D6AEE50EF1CF4BBAB36ACD546E37',9,'place',1798898115854,0,739983,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,2,3,0);
INSERT INTO "log" VALUES(10,X'01A2D6AEE51C62ABABF527F64D61DC81',10,'place',1798898115868,0,739983,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,5,0);
INSERT INTO "log" VALUES(11,X'01A2D6AEE4F7F2724232C1123001FD89',1,'answer',1798898115831,0,739983,4,NULL,NULL,0,NULL,0,0,NULL,3,5,NULL);
INSERT INTO "log" VALUES(12,X'01A2D6AEE4F870024B15920FD65F9E27',2,'answer',1798898115832,0,739983,4,NULL,NULL,0,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(13,X'01A2D6AEE4F9B6373CB5498CEFC52FDF',3,'answer',1798898115833,0,739983,4,NULL,NULL,0,NULL,0,0,NULL,3,5,NULL);
INSERT INTO "log" VALUES(14,X'01A2D6AEE4FE73579E669A2825689C3A',4,'answer',1798898115838,0,739983,4,NULL,NULL,0,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(15,X'01A2D6AEE5026BDA3230F1D3AE4A3217',5,'answer',1798898115842,0,739983,4,NULL,NULL,0,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(16,X'01A2D6AEE506CCED8D4A0E127BBA03E3',6,'answer',1798898115846,0,739983,4,NULL,NULL,0,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(17,X'01A2D6AEE50AD860E09C3DD2C9B5A395',7,'answer',1798898115850,0,739983,4,NULL,NULL,0,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(18,X'01A2D6AEE50B960597825B5F856E25D8',8,'answer',1798898115851,0,739983,4,NULL,NULL,0,NULL,0,0,NULL,3,5,NULL);
INSERT INTO "log" VALUES(19,X'01A2D6AEE50C454DC69F560378978F55',9,'answer',1798898115852,0,739983,4,NULL,NULL,0,NULL,0,0,NULL,2,3,NULL);
INSERT INTO "log" VALUES(20,X'01A2D6AEE51AAB3ADB49C660EF905CDC',10,'answer',1798898115866,0,739983,4,NULL,NULL,0,NULL,0,0,NULL,3,5,NULL);
CREATE TABLE undone (id BLOB PRIMARY KEY) WITHOUT ROWID
    ;
CREATE INDEX cards_by_deck ON cards (deck);
CREATE INDEX cards_new ON cards (deck, position) WHERE box = 0 AND NOT suspended;
CREATE INDEX cards_by_due ON cards (due, deck, wait_days, position, suspended)
        WHERE due IS NOT NULL;
CREATE INDEX cards_orphaned ON cards (id) WHERE orphaned;
CREATE INDEX cards_inferred ON cards (id) WHERE former IS NOT NULL;
CREATE INDEX log_by_card ON log (card, utc_ms);
CREATE INDEX log_by_day ON log (day, kind, card, from_box, grade);
CREATE INDEX log_mistakes ON log (card, mistake) WHERE mistake IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('cards',65);
COMMIT;
PRAGMA user_version = 1;
