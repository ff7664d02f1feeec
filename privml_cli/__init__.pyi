# The package's public names, for editors and for lazy_loader.
from .inputs.items import ItemOptions as ItemOptions
from .spec.model import Roles as Roles
from .workflows.compare import compare_table as compare_table
from .workflows.complete_labels import complete_labels as complete_labels
from .workflows.elements import song_elements as song_elements
from .workflows.expand import expand_labels as expand_labels
from .workflows.find_modules import find_modules as find_modules
from .workflows.generate_digits import generate_digits as generate_digits
from .workflows.label_bags import label_bags as label_bags
from .workflows.model import Model as Model
from .workflows.model import load_model as load_model
from .workflows.new_study import new_study as new_study
from .workflows.rebuild_slice import rebuild_slice as rebuild_slice
from .workflows.select import select_items as select_items
from .workflows.train import train_table as train_table
from .workflows.train_emotions import train_emotions as train_emotions
from .workflows.train_kernel import train_kernel as train_kernel
from .workflows.train_ranking import train_ranking as train_ranking
from .workflows.train_ratings import train_ratings as train_ratings
from .workflows.train_tags import train_tags as train_tags

__version__: str
