# The library's public names. Editors read this file, and so does `exports`.
from privml_cli.algorithms.active.baselines import RandomSelector as RandomSelector
from privml_cli.algorithms.active.baselines import SVMActive as SVMActive
from privml_cli.algorithms.active.baselines import TopRanked as TopRanked
from privml_cli.algorithms.active.dependence import hsic as hsic
from privml_cli.algorithms.active.designs import HOD as HOD
from privml_cli.algorithms.active.designs import LOD as LOD
from privml_cli.algorithms.active.designs import MAED as MAED
from privml_cli.algorithms.active.designs import MODM as MODM
from privml_cli.algorithms.active.designs import TED as TED
from privml_cli.algorithms.active.designs import AOptimal as AOptimal
from privml_cli.algorithms.active.designs import CLapRID as CLapRID
from privml_cli.algorithms.active.designs import DOptimal as DOptimal
from privml_cli.algorithms.active.designs import EOptimal as EOptimal
from privml_cli.algorithms.active.designs import GOptimal as GOptimal
from privml_cli.algorithms.active.designs import GraphTED as GraphTED
from privml_cli.algorithms.active.designs import IOptimal as IOptimal
from privml_cli.algorithms.active.designs import LapGOD as LapGOD
from privml_cli.algorithms.active.designs import LapRDD as LapRDD
from privml_cli.algorithms.active.designs import OptimalDesign as OptimalDesign
from privml_cli.algorithms.active.learner import LaplacianLeastSquares as LaplacianLeastSquares
from privml_cli.algorithms.aesthetics.attribute_net import AttributeNet as AttributeNet
from privml_cli.algorithms.aesthetics.fine_tuning import FineTuning as FineTuning
from privml_cli.algorithms.aesthetics.nima import NIMA as NIMA
from privml_cli.algorithms.classifiers.neighbour_vote import NeighbourVote as NeighbourVote
from privml_cli.algorithms.classifiers.opf import OPFClassifier as OPFClassifier
from privml_cli.algorithms.classifiers.quadratic_svm import QuadraticSVM as QuadraticSVM
from privml_cli.algorithms.committee.self_training import (
    SelfTrainingCommittee as SelfTrainingCommittee,
)
from privml_cli.algorithms.expansion.correlation import rank_correlation as rank_correlation
from privml_cli.algorithms.expansion.correlation import ranked_lists as ranked_lists
from privml_cli.algorithms.expansion.rank_expansion import RankExpansion as RankExpansion
from privml_cli.algorithms.graphs.graph import laplacian as laplacian
from privml_cli.algorithms.graphs.graph import neighbour_graph as neighbour_graph
from privml_cli.algorithms.graphs.neighbours import Neighbours as Neighbours
from privml_cli.algorithms.graphs.neighbours import nearest_neighbours as nearest_neighbours
from privml_cli.algorithms.miml.baselines import MIMLSVM as MIMLSVM
from privml_cli.algorithms.miml.baselines import MIMLkNN as MIMLkNN
from privml_cli.algorithms.miml.hausdorff import bag_distances as bag_distances
from privml_cli.algorithms.miml.of_miml import OFMIML as OFMIML
from privml_cli.algorithms.miml.walks import MarkovMIML as MarkovMIML
from privml_cli.algorithms.miml.walks import SparseMIML as SparseMIML
from privml_cli.algorithms.modules.coexpression import coexpression_network as coexpression_network
from privml_cli.algorithms.modules.tmi import TMI as TMI
from privml_cli.algorithms.multilabel.binary_relevance import BinaryRelevance as BinaryRelevance
from privml_cli.algorithms.multilabel.lrml import LRML as LRML
from privml_cli.algorithms.multilabel.mlknn import MLkNN as MLkNN
from privml_cli.algorithms.multilabel.scaling import rescale as rescale
from privml_cli.algorithms.multilabel.slrm import SLRM as SLRM
from privml_cli.algorithms.music.encoded import EncodedPI as EncodedPI
from privml_cli.algorithms.music.rbm import MixedRBM as MixedRBM
from privml_cli.algorithms.music.scaling import SoftScaler as SoftScaler
from privml_cli.algorithms.objects.multilabel_svr import GradedMultiLabelSVR as GradedMultiLabelSVR
from privml_cli.algorithms.objects.multilabel_svr import MultiLabelSVR as MultiLabelSVR
from privml_cli.algorithms.objects.multilabel_svr import (
    OrdinalMultiLabelSVR as OrdinalMultiLabelSVR,
)
from privml_cli.algorithms.objects.one_against_rest import OneAgainstRest as OneAgainstRest
from privml_cli.algorithms.ranking.losses import CRPCLoss as CRPCLoss
from privml_cli.algorithms.ranking.losses import GMLRLoss as GMLRLoss
from privml_cli.algorithms.ranking.losses import LSEPLoss as LSEPLoss
from privml_cli.algorithms.ranking.ranker import MultiLabelRanker as MultiLabelRanker
from privml_cli.algorithms.svplus.classification import SVMPlus as SVMPlus
from privml_cli.algorithms.svplus.regression import SVRPlus as SVRPlus
from privml_cli.algorithms.svplus.regression import VSVRPlus as VSVRPlus
from privml_cli.algorithms.tomography.geometry import FanBeam as FanBeam
from privml_cli.algorithms.tomography.geometry import ray_mask as ray_mask
from privml_cli.algorithms.tomography.projector import Projector as Projector
from privml_cli.algorithms.tomography.reconstruction import LeastSquaresCT as LeastSquaresCT
from privml_cli.algorithms.tomography.reconstruction import TotalVariationCT as TotalVariationCT
from privml_cli.algorithms.tomography.scatter import estimate_scatter as estimate_scatter
from privml_cli.algorithms.transductive.lds import LDSGNN as LDSGNN
from privml_cli.algorithms.transductive.propagation import LabelSpreading as LabelSpreading
from privml_cli.algorithms.transductive.propagation import LaplaceLearning as LaplaceLearning
from privml_cli.algorithms.transductive.propagation import PoissonLearning as PoissonLearning
from privml_cli.algorithms.transductive.pseudo_label import PseudoLabel as PseudoLabel
from privml_cli.algorithms.transfer.distillation import DistilledClassifier as DistilledClassifier
from privml_cli.algorithms.transfer.distillation import DistilledRegressor as DistilledRegressor
from privml_cli.algorithms.transfer.ridge import KRR as KRR
from privml_cli.algorithms.transfer.ridge import KRRPlus as KRRPlus
from privml_cli.algorithms.transfer.search import PrivilegedSearch as PrivilegedSearch
from privml_cli.algorithms.transfer.weighting import PrivilegedWeighting as PrivilegedWeighting

def exports() -> dict[str, str]: ...
